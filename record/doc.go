// Package record reads and writes training data.
//
// Two formats are records of one size, with no header: hcpe, of Apery, cshogi
// and dlshogi, and YaneuraOu's PackedSfenValue. Use a [Reader] or a [Writer] for
// a stream, [Format.Decode] and [Format.Append] for records in memory, and
// [Format.Unpack] and [Format.Pack] for the 32-byte position alone. None of them
// allocates for a valid record.
//
// Two are self-play games with the visits of each search: dlshogi's hcpe3, for
// which there are [HCPE3Reader] and [HCPE3Writer], and rsshogi's SAZ2, with
// [SAZ2Reader] and [SAZ2Writer]. Every field is kept, and every move is checked.
package record
