package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/internal/check/corpus"
)

func TestBook(t *testing.T) {
	const content = "sfen " + corpus.Start + "\n7g7f 3c3d 0 20 3\n7g7e none 99 1 1\n2g2f none none none 5\n"
	path := tempFile(t, "a.db", content)
	assert.Equal(t, "7g7f 3c3d 0 20 3\n2g2f none none none 5\n", idaten(t, "book", path).ok(t))
	assert.JSONEq(t, `{"sfen": "`+corpus.Start+`", "moves": [
		{"move": "7g7f", "ponder": "3c3d", "score": 0, "depth": 20, "count": 3},
		{"move": "2g2f", "ponder": null, "score": null, "depth": null, "count": 5}]}`,
		idatenWithInput(t, content, "book", "-", "--json").ok(t))
	assert.Contains(t, idaten(t, "book", path, "--json", "moves", "1g1f").ok(t), `"moves":[]`)
	assert.Equal(t, "7g7f 3c3d 0 20 3\t2g2f none none none 5\nnot in the book\n",
		idatenWithInput(t, "startpos\nmoves 1g1f\n", "book", path, "--file", "-").ok(t))
}

func TestALargeBookIsCheckedUnlessItsOrderIsVouchedFor(t *testing.T) {
	const kings = "4k4/9/9/9/9/9/9/9/4K4 b "
	path := tempFile(t, "a.db", "sfen "+kings+"pP 1\n5i5h\n"+strings.Repeat("sfen "+corpus.Start+"\n7g7f\n", 20000))
	assert.Equal(t, "5i5h none none none none\n", idaten(t, "book", path, kings+"Pp 1").ok(t))
	assert.Equal(t, "not in the book\n", idaten(t, "book", path, "--sorted", kings+"Pp 1").ok(t))
}

func TestBookFails(t *testing.T) {
	idaten(t, "book").fails(t, statusUsage, "name the book")
	idaten(t, "book", "-", "--file", "-").fails(t, statusUsage, "both be standard input")
	idaten(t, "book", "missing.db").fails(t, statusFailure, "missing.db")
	out := idaten(t, "book", tempFile(t, "a.kif", "手合割：平手\n"), "--json")
	out.fails(t, statusFailure, "a.kif: line 1: not a book")
	assert.Contains(t, decodeLines[badInput](t, out.stdout)[0].Error, "not a book")
}
