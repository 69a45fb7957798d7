// Package offheap keeps large tables off the Go heap, where they would let
// garbage grow to their own size, and where a lack of memory is fatal and not
// an error. The memory is taken as it is used.
package offheap
