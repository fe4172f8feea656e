// Package cache keeps compiled programs on disk, so that a large program is compiled once
// and not on every run.
//
// An entry is found by a [Key], a hash of all that is known before any import is read. It holds
// the program in mir, and every question that the front end asked of the file system, with its
// answer. The entry is used only if the questions get the same answers now. Contents are
// compared, never times.
//
// The engines trust the types in mir, so whoever can write an entry can run code as its reader.
// The cache is therefore used only in a folder that no other user can enter or replace.
//
// Nothing that goes wrong here is an error: the program is compiled instead.
package cache

import (
	"crypto/sha256"
	"fmt"
	"os"
	"sync"
	"time"

	gocache "github.com/rogpeppe/go-internal/cache"

	"github.com/hkc/hkc/irdefs/mir"
)

const (
	// MinSource is the size of a program's sources, in bytes, from which it is stored. A smaller
	// one compiles in a few milliseconds.
	MinSource = 32 << 10

	// MaxSize bounds the space that the entries take, in bytes.
	MaxSize = 256 << 20

	// patience is how long [Cache.Close] waits, since a stopped process may hold a lock.
	patience = 2 * time.Second
)

// A Cache is one goroutine's use of a folder of entries.
type Cache struct {
	dir     string
	maxSize int64

	folder  func() (*folder, error) // creates the folder at the first call
	writers []chan struct{}         // each is closed when its goroutine ends
}

// New returns the cache in a folder, which it does not touch until there is something to store.
func New(dir string) *Cache {
	c := &Cache{dir: dir, maxSize: MaxSize}
	c.folder = sync.OnceValues(c.open)
	return c
}

func (c *Cache) open() (*folder, error) {
	isNew := !c.exists()
	dir, err := privateDir(c.dir)
	if err != nil {
		return nil, err
	}
	entries, err := gocache.Open(dir)
	return &folder{entries, dir, isNew}, err
}

// A folder is a cache that is open.
type folder struct {
	*gocache.Cache
	dir   string // with links followed
	isNew bool   // whether this process created it
}

func (c *Cache) exists() bool {
	_, err := os.Stat(c.dir)
	return err == nil
}

// A Key names an entry.
type Key [sha256.Size]byte

// NewKey returns the key for some facts about a compilation by the running executable.
func NewKey(facts ...string) (Key, error) {
	executable, err := executableID()
	hash := sha256.New()
	for _, fact := range append(facts, executable) {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(fact), fact) // a hash takes every write
	}
	return Key(hash.Sum(nil)), err
}

// A Program is what an entry gives.
type Program struct {
	Module *mir.Module
	Env    map[string]string
}

// Get returns the program that was stored under a key, if its inputs are as they were.
func (c *Cache) Get(key Key) (Program, bool) {
	if !c.exists() {
		return Program{}, false
	}
	folder, err := c.folder()
	if err != nil {
		return Program{}, false
	}
	data, _, err := folder.GetBytes(gocache.ActionID(key)) // this tests a checksum
	if err != nil {
		return Program{}, false
	}
	return decode(data, key)
}

// Put stores a program that was compiled from the inputs, if that is worth it. The
// writing goes on while the caller runs the program.
func (c *Cache) Put(key Key, inputs *Inputs, program Program) {
	if inputs.size < MinSource || inputs.unrepeatable {
		return
	}
	data := encode(key, inputs.facts, program)
	c.inBackground(func() {
		if folder, err := c.folder(); err == nil && folder.reserve(int64(len(data)), c.maxSize) == nil {
			_ = folder.PutBytes(gocache.ActionID(key), data) // the next run compiles again
		}
	})
}

func (c *Cache) inBackground(write func()) {
	done := make(chan struct{})
	c.writers = append(c.writers, done)
	go func() {
		defer close(done)
		write()
	}()
}

// Close waits for what [Cache.Put] is writing. An entry that is left half written is a miss.
func (c *Cache) Close() {
	for _, done := range c.writers {
		select {
		case <-done:
		case <-time.After(patience):
			return
		}
	}
}
