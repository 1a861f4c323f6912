// A service in which every hundredth request renders an invoice, which takes long. Given two file
// names, it writes its spans as OTLP and a CPU profile whose samples are labelled with their span.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/pprof"
	"strings"
	"time"
)

const spanFormat = `{"traceId":"%032x","spanId":"%s","name":"GET /order","kind":2,` +
	`"startTimeUnixNano":"%d","endTimeUnixNano":"%d"}`

//go:noinline
func spin(duration time.Duration) {
	for end := time.Now().Add(duration); time.Now().Before(end); {
	}
}

// It takes far longer than a busy machine keeps any other request waiting.
//
//go:noinline
func renderInvoice() { spin(300 * time.Millisecond) }

//go:noinline
func deepen(depth int) int {
	var room [256]byte
	if depth == 0 {
		return 0
	}
	room[depth%len(room)] = 1
	return deepen(depth-1) + int(room[0])
}

// Each request has a new goroutine, whose stack has to grow and so moves.
//
//go:noinline
func handle(number int) {
	var room [16384]byte
	room[number%len(room)] = byte(deepen(100))
	spin(time.Duration(500+int(room[0])) * time.Microsecond)
	if number%100 == 50 {
		renderInvoice()
	}
}

func serve(number int) string {
	id := fmt.Sprintf("%016x", uint64(number+1)*0x9e3779b97f4a7c15)
	start := time.Now()
	pprof.Do(context.Background(), pprof.Labels("span_id", id), func(context.Context) { handle(number) })
	return fmt.Sprintf(spanFormat, number+1, id, start.UnixNano(), time.Now().UnixNano())
}

func main() {
	if len(os.Args) > 2 {
		profile, _ := os.Create(os.Args[2])
		pprof.StartCPUProfile(profile)
		defer pprof.StopCPUProfile()
	}

	var spans []string
	done := make(chan string)
	for number := 0; number < 1200; number++ {
		go func(number int) { done <- serve(number) }(number)
		spans = append(spans, <-done)
	}

	if len(os.Args) > 2 {
		os.WriteFile(os.Args[1], []byte(`{"resourceSpans":[{"resource":{"attributes":[`+
			`{"key":"service.name","value":{"stringValue":"orders"}}]},`+
			`"scopeSpans":[{"spans":[`+strings.Join(spans, ",")+`]}]}]}`), 0o644)
	}
	fmt.Println("served", len(spans))
}
