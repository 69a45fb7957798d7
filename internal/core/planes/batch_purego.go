//go:build purego || !(amd64 || arm64)

package planes

import "github.com/idaten-go/shogi/bitboard"

func bytesBatch(dst []uint8, sets []bitboard.Bitboard) { bytesGeneric(dst, sets) }

func floatsBatch(dst []float32, sets []bitboard.Bitboard) { floatsGeneric(dst, sets) }

func streamBatch(dst []float32, sets []bitboard.Bitboard) { floatsBatch(dst, sets) }
