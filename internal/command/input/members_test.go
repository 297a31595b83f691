package input

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/dict"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// stored is gzip that keeps any magic number in the text visible.
func stored(text string) string {
	return packed(func(w io.Writer) *gzip.Writer {
		gw, _ := gzip.NewWriterLevel(w, gzip.NoCompression)
		return gw
	}, text)
}

// rawFrame is the same for zstd.
func rawFrame(text string) string {
	frame := []byte(zstdMagic + "\x00\x58")
	for last := 0; last == 0; {
		n := min(len(text), 100_000)
		if n == len(text) {
			last = 1
		}
		frame = append(append(frame, byte(n<<3|last), byte(n>>5), byte(n>>13)), text[:n]...)
		text = text[n:]
	}
	return string(frame)
}

func TestMembersSurviveWrongCuts(t *testing.T) {
	for _, c := range []struct {
		magic       string
		store, pack func(string) string
	}{{gzipMagic, stored, gzipped}, {zstdMagic, rawFrame, zstded}} {
		random := rand.New(rand.NewPCG(1, 2))
		parts := []string{"text", c.magic, c.pack("a whole member"), "\x00\x00\x00\x00", "\x05\x00\x00\x00"}
		var content, want strings.Builder
		for i := range 300 {
			text := ""
			for range random.IntN(5) {
				text += parts[random.IntN(len(parts))]
			}
			switch i {
			case 100:
				text = strings.Repeat("x", 2*maxPiece)
			case 200:
				content.WriteString(c.pack(strings.Repeat("y", maxUnpacked+1)))
				want.WriteString(strings.Repeat("y", maxUnpacked+1))
			}
			content.WriteString(c.store(text))
			want.WriteString(text)
		}
		expect(t, readArchive(content.String()), StdinName+"="+want.String())
	}
}

// Whatever happens to one member, the others are read, and it is right or reported.
func TestDamageCostsOneRecord(t *testing.T) {
	for name, pack := range map[string]func(string) string{"gzip": gzipped, "stored": stored, "zstd": zstded} {
		var members, pages []string
		for i := range 3 {
			text := fmt.Sprint("<p>page ", i, strings.Repeat(" and more", 9))
			members, pages = append(members, pack(htmlRecord("u", text))), append(pages, "u="+text)
		}
		for victim, member := range members {
			for at := len(zstdMagic); at < len(member); at += 3 {
				flipped := member[:at] + string([]byte{member[at] ^ 0x55}) + member[at+1:]
				for _, damaged := range []string{flipped, member[:at]} {
					got := readArchive(strings.Join(members[:victim], "") + damaged + strings.Join(members[victim+1:], ""))
					if len(got) == len(pages)+1 && got[victim] == pages[victim] {
						got = slices.Delete(got, victim, victim+1) // only its checksum is cut off
					}
					want := slices.Clone(pages)
					if len(got) == len(pages) && strings.HasPrefix(got[victim], StdinName+": record ") {
						want[victim] = got[victim]
					}
					if !slices.Equal(got, want) {
						t.Fatalf("%s member %d, at %d of %d bytes: got %q", name, victim, at, len(damaged), got)
					}
				}
			}
		}
	}
}

func TestDamageAmongFalseMembersCostsOneRecord(t *testing.T) {
	damaged := []byte(stored(responseRecord("image", "Content-Type: image/png", strings.Repeat(gzipMagic, 5000))))
	damaged[len(damaged)-6]++
	expect(t, readArchive(gzipped(htmlRecord("u", "a"))+string(damaged)+gzipped(htmlRecord("u", "b"))),
		"u=a", StdinName+": record 2: skipped gzip data that cannot be read (gzip: invalid checksum)", "u=b")
}

func TestFalseMembersTakeLittleMemory(t *testing.T) {
	claim := gzipMagic + "\x00\x00\x00\x00\x00\x00\x03" + strings.Repeat("\x07", 12) + "\x00\x00\x3f\x00"
	content := stored(responseRecord("image", "Content-Type: image/png", strings.Repeat(claim, 1000))) + gzipped(htmlRecord("u", "a"))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	expect(t, readArchive(content), "u=a")
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 8<<20 {
		t.Errorf("took %d bytes", taken)
	}
}

func TestZstdDictionaries(t *testing.T) {
	var records [][]byte
	for i := range 50 {
		records = append(records, []byte(htmlRecord("u", fmt.Sprint("<p>page ", i*i*i))))
	}
	dictionary, err := dict.BuildZstdDict(records, dict.Options{MaxDictSize: 1024, HashBytes: 6, ZstdDictID: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderDict(dictionary))
	if err != nil {
		t.Fatal(err)
	}
	large := strings.Repeat("x", maxUnpacked)
	frames := encoder.EncodeAll([]byte(htmlRecord("v", large)), encoder.EncodeAll(records[2], nil))
	for _, payload := range [][]byte{dictionary, []byte(zstded(string(dictionary)))} {
		header := binary.LittleEndian.AppendUint32([]byte(zstdDictionaryMagic), uint32(len(payload)))
		expect(t, readArchive(string(bytes.Join([][]byte{header, payload, frames}, nil))), "u=<p>page 8", "v="+large)
	}
	expect(t, readArchive(string(frames)), StdinName+": skipped zstd data that cannot be read (unknown dictionary)")
}

func TestAHugeZstdWindowIsRefused(t *testing.T) {
	expect(t, readArchive(zstdMagic+"\x00\x90\x09\x00\x00x"),
		StdinName+": skipped zstd data that cannot be read (its window is above the limit of 128 MiB)")

	const repeated = "\x02\x00\x10x" // a block of 128 KiB
	bomb := zstdMagic + "\x00\x88" + strings.Repeat(repeated, 4000) + "\x09\x00\x00x"
	skipped := zstded("WARC/1.1\r\nWARC-Type: metadata\r\nContent-Length: 999999999\r\n\r\n") + bomb
	expect(t, readArchive(skipped+zstded(htmlRecord("u", "a"))),
		StdinName+": record 1: skipped zstd data that cannot be read ("+errLargeFrame.Error()+")", "u=a")
}
