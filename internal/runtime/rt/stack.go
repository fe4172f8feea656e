package rt

// OnNewStack returns f(), which it runs on a fresh goroutine; a panic comes back
// to the caller. An engine that recurses through Go does this every so often,
// since Go grows a stack by doubling it, and ends the process if it cannot.
func OnNewStack[T any](f func() T) (result T) {
	panicked := make(chan any)
	go func() {
		defer func() { panicked <- recover() }()
		result = f()
	}()
	if failure := <-panicked; failure != nil {
		panic(failure)
	}
	return result
}
