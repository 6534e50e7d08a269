/-!
# Reading numbers from a frame

Nothing is proved about reading, here or in the other files of this folder. What they return
carries its proof in its type, so a fault in them can only refuse a good file.
-/

/-- The content of a frame, and where in its file that begins. -/
structure Frame where
  start : Nat
  bytes : ByteArray

/-- The state is the number of bytes read. -/
abbrev Parser := ReaderT ByteArray (EStateM String Nat)

/-- Goes on with a proof of `p`, or else refuses. -/
@[macro_inline] def ensure {m : Type → Type} [Monad m] [MonadExcept String m] (p : Prop) [Decidable p]
    (cause : String) : m (PLift p) :=
  if h : p then pure ⟨h⟩ else throw cause

namespace Parser

@[inline] def byte : Parser UInt8 := fun bytes read =>
  if h : read < bytes.size then .ok bytes[read] (read + 1) else .error "the frame ends too early" read

/-- Unsigned LEB128 of up to 128 bits. -/
def number : Parser Nat := do
  let mut number := 0
  for digit in [:19] do
    let byte ← byte
    number := number ||| (byte &&& 0x7f).toNat <<< (7 * digit)
    if byte < 0x80 && number >>> 128 = 0 then return number
  throw "a number has more than 128 bits"

def atMost (most : Nat) (what : String) : Parser Nat := do
  let number ← number
  if number > most then throw s!"{what} is {number}, but can be at most {most}"
  return number

def times {α : Type} (count : Nat) (item : Parser α) : Parser (List α) :=
  (List.range count).mapM fun _ => item

/-- A count, and so many items. -/
def list {α : Type} (most : Nat) (what : String) (item : Parser α) : Parser (List α) := do
  times (← atMost most s!"the number of {what}") item

end Parser

/-- Reads a frame to its end. -/
def Frame.parse {α : Type} (frame : Frame) (parser : Parser α) : Except String α :=
  let invalid read cause := .error s!"the proof is invalid: at byte {frame.start + read}: {cause}"
  match parser frame.bytes 0 with
  | .ok found read =>
    if read = frame.bytes.size then .ok found else invalid read "the frame goes on after its end"
  | .error cause read => invalid read cause

/-- Reads only the beginning of a frame. -/
def Frame.peek {α : Type} (frame : Frame) (parser : Parser α) : Except String α :=
  frame.parse (parser <* set frame.bytes.size)
