package usitest

import (
	"os"
	"strings"
	"testing"
	"time"
)

// Running reports whether the process with this id runs. It is false for a
// zombie, which a container may never reap.
func Running(id string) bool {
	stat, err := os.ReadFile("/proc/" + id + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// AwaitEnd fails the test unless that process ends soon.
func AwaitEnd(t *testing.T, id string) {
	t.Helper()
	for start := time.Now(); Running(id); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("process %s was left running", id)
		}
	}
}
