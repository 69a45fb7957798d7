//go:build purego || !amd64

package bitboard

func vendorAndFamily() (vendor string, family uint32) { return "", 0 }

func brandString() string { return "" }
