package usi

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
)

func TestAValueMustFitItsOption(t *testing.T) {
	for _, c := range []struct{ option, value, want string }{
		{"spin default 16 min 1 max 1024", "1024", "1024"},
		{"spin default 16 min 1 max 1024", "99999", `X takes a number from 1 to 1024, not "99999"`},
		{"spin default 16 min 1 max 1024", "0", `X takes a number from 1 to 1024, not "0"`},
		{"spin default 16 min 0 max 1024", "1G", `X takes a number from 0 to 1024, not "1G"`},
		{"spin default 16", "99999", "99999"},
		{"check default false", "True", "true"},
		{"check default false", "1", `X takes one of true, false, not "1"`},
		{"combo default a var a var B", "b", "B"},
		{"combo default a var a var B", "c", `X takes one of a, B, not "c"`},
		{"string default a", "b c", "b c"},
	} {
		o, _ := parseOption(strings.Fields("name X type " + c.option))
		got, err := o.fit(c.value)
		if err != nil {
			got = err.Error()
		}
		assert.Equal(t, c.want, got)
	}
}

func TestWhichLinesRefuseASetting(t *testing.T) {
	for _, c := range []struct {
		setting, line string
		want          bool
	}{
		{"BookFile=nothere.db", "info string open nothere.db: no such file or directory", true},
		{"BookFile=user_book1.db", "info string Error! : can't read file : book/user_book1.db", true},
		{"EvalDir=nets/a", "Error! : failed to read /opt/engine/nets/a/nn.bin : FileNotFound", true},
		{"USI_MultiPV=900", `info string Error: MultiPV takes a number from 1 to 600, not "900"`, true},
		{"Thraeds=1", "No such option: Thraeds", true},
		{"Threads=1", "info string Error! : can't read file : book/standard_book.db, line 1", false},
		{"EvalFile=error.bin", "info string loading error.bin", false},
		{"Threads=1", "No such option: USI_Ponder", false},
		{"USI_Ponder=false", "info string unknown option", false},
		{"USI_Ponder=false", "info string error: invalid command: setoption name USI_Ponder value false", false},
		{"USI_Ponder=false", "info string this engine cannot ponder", false},
	} {
		s, err := ParseSetting(c.setting)
		require.NoError(t, err)
		assert.Equal(t, c.want, s.isRefusedBy(c.line), c)
	}
}

func TestIsreadyHasNoTimeLimit(t *testing.T) {
	e := startMock(t, usitest.LoadsSlowly)
	e.timeout = brief / 10
	assert.NoError(t, e.Ready(t.Context()))
}

func TestANameInShiftJIS(t *testing.T) {
	assert.Equal(t, "将棋ソフト", startMock(t, usitest.ShiftJIS).Name())
}
