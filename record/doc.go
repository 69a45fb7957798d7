// Package record reads and writes training records in two formats: hcpe, of
// Apery, cshogi and dlshogi, and YaneuraOu's PackedSfenValue.
//
// A file is records of one size, with no header. Use a [Reader] or a [Writer]
// for a stream, [Format.Decode] and [Format.Append] for records in memory, and
// [Format.Unpack] and [Format.Pack] for the 32-byte position alone. None of
// them allocates for a valid record.
package record
