// Package bench times fixed workloads on every back end and, in the same
// rounds, on other programs. It checks each result against a known value, and
// compares the reports of different machines or builds.
package bench
