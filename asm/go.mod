module github.com/idaten-go/shogi/asm

go 1.26.8

replace github.com/idaten-go/shogi => ../

require github.com/idaten-go/shogi v0.0.0

require (
	github.com/mmcloughlin/avo v0.6.0 // indirect
	github.com/stretchr/testify v1.12.1 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
