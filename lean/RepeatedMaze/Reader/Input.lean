import RepeatedMaze.Reader.Parser

/-!
# First lines, frames and checksums

An input is read once, from front to back, so it may be a pipe. A checksum only tells damage from a
wrong argument.
-/

/-- A file, or bytes in memory. -/
structure Input (m : Type → Type) where
  /-- So many bytes, or fewer at the end. -/
  read : Nat → m ByteArray
  /-- The number of bytes read so far. -/
  offset : m Nat

def Input.ofBytes (bytes : ByteArray) : Input (StateT Nat (Except String)) where
  read count := modifyGet fun offset =>
    (bytes.extract offset (offset + count), min bytes.size (offset + count))
  offset := get

/-- 64-bit FNV-1a. -/
def ByteArray.checksum (bytes : ByteArray) : UInt64 :=
  bytes.foldl (fun sum byte => (sum ^^^ byte.toUInt64) * 0x100000001b3) 0xcbf29ce484222325

namespace Input

variable {m : Type → Type} [Monad m] [MonadExcept String m] (input : Input m)

def signature : String := "repeated-maze proof "

/-- Returns whether a part follows. -/
def firstLine : m Bool := do
  let isFirst := (← input.offset) = 0
  let line ← input.read (signature.length + 2)
  let is (rest : String) := line.data = (signature ++ rest).toUTF8.data
  if is "2\n" then return true
  if !isFirst then
    if line.isEmpty then return false
    throw "the file is damaged: it goes on after the proof's end"
  if is "1\n" then throw "this checker takes version 2; `repeated-maze verify` checks version 1"
  if is "2\r" then throw "the file is damaged: it is binary, but its line ends were converted"
  if (line.extract 0 signature.length).data ≠ signature.toUTF8.data then
    throw "not a proof: it does not begin with `repeated-maze proof` (`search --topdown --proof` writes one)"
  if line.size < signature.length + 2 then throw "the file ends too early"
  throw "the format's version is not 2, the only one that this checker reads"

def exactly (count : Nat) : m ByteArray := do
  let bytes ← input.read count
  if bytes.size < count then
    throw s!"the file is cut short or damaged: at byte {← input.offset}: the file ends too early"
  return bytes

/-- Eight bytes, the lowest first. -/
def word : m Nat := return (← input.exactly 8).data.foldr (fun byte rest => byte.toNat + 256 * rest) 0

def frame (maxMebibytes : Nat) : m Frame := do
  let length ← input.word
  let start ← input.offset
  if length < 8 || length > maxMebibytes * 2 ^ 20 then
    throw s!"at byte {start}: the file is damaged, or a frame passes the checker's limit of {maxMebibytes} MiB"
  let bytes ← input.exactly (length - 8)
  if (← input.word) ≠ bytes.checksum.toNat then
    throw s!"the file is damaged: the checksum of the frame at byte {start} is wrong"
  return ⟨start, bytes⟩

end Input
