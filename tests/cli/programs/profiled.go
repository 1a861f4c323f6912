// Serves Go's profiles on a free port of loopback, whose address it prints, and stays busy.
package main

import (
	"fmt"
	"net"
	"net/http"
	_ "net/http/pprof"
)

var kept [][]byte
var sum uint64

//go:noinline
func hoard() {
	for i := 0; i < 64; i++ {
		kept = append(kept, make([]byte, 1<<20))
	}
}

//go:noinline
func spin() {
	for i := uint64(0); ; i++ {
		sum += i * i
	}
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	hoard()
	fmt.Printf("http://%s\n", listener.Addr())
	go spin()
	http.Serve(listener, nil)
}
