// The Go side of the protocol that driver-process.ts describes. It is built together with each Go driver, which
// gives `command` and `run`.
package main

import (
	"encoding/json"
	"os"
	"sync"
)

type message map[string]any

var (
	replies     = json.NewEncoder(os.Stdout)
	repliesLock sync.Mutex
)

func main() {
	// SDKs print to standard output, which is kept for the replies.
	os.Stdout = os.Stderr
	input := json.NewDecoder(os.Stdin)
	for {
		var c command
		if input.Decode(&c) != nil {
			return
		}
		if result, err := run(c); err != nil {
			send(message{"id": c.Id, "error": err.Error()})
		} else {
			send(message{"id": c.Id, "result": result})
		}
	}
}

func send(m message) {
	repliesLock.Lock()
	defer repliesLock.Unlock()
	if err := replies.Encode(m); err != nil {
		panic(err)
	}
}
