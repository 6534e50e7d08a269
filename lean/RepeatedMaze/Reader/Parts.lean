import RepeatedMaze.Reader.Input
import RepeatedMaze.Reader.Tree

/-!
# From parts to a theorem

The prelude reduces the root to its lanes, and each segment settles one lane, in a task of its own.
A segment returns its node with the proof, and at the end that node is compared with the lane. So
the bookkeeping in between needs no proof.

The longest champion is known only after the last part. So the prelude is read twice: first with
the largest possible bound, to find the lanes, and at the end with the true one.
-/

/-- What the checker returns: no value of this type can be false. -/
structure Claim where
  nterm : Nat
  length : Nat
  holds : MaxMinPath nterm length

/-- What a segment has shown. -/
structure SettledLane (n : Nat) where
  node : Node
  bound : Nat
  settled : node.Settled n bound

structure Prelude where
  frame : Frame
  header : Header
  lanes : Array Node

namespace Prelude

def maxLanes : Nat := 524288

def reduce (frame : Frame) (header : Header) (L : Nat) :
    Except String (Reduced header.nterm L [.root header.nterm]) :=
  frame.parse (Parser.header *> Parser.tree header L _ maxLanes)

def ofFrame (frame : Frame) : Except String Prelude := do
  let (_, _, isOfLinks) ← frame.peek Parser.space
  unless isOfLinks do throw "this checker takes trees of links; `repeated-maze verify` checks trees of ports"
  let header ← frame.peek Parser.header
  return ⟨frame, header, (← reduce frame header Header.maxLength).1.toArray⟩

/-- Returns the lane's number too. -/
def segment (prelude : Prelude) (bound : Nat) : Parser (Nat × SettledLane prelude.header.nterm) := do
  let lane ← Parser.number
  let some node := prelude.lanes[lane]? | throw s!"the prelude has no lane {lane}"
  let ⟨[], settled⟩ ← Parser.tree prelude.header bound node (maxLanes := 0) | throw "a lane stays open"
  return (lane, ⟨node, bound, by simpa using settled⟩)

end Prelude

/-- What the parts so far have shown. -/
structure Ledger (prelude : Prelude) where
  lanes : Array (Option (SettledLane prelude.header.nterm)) := .replicate prelude.lanes.size none
  champion : Option (Champion prelude.header.nterm) := none
  /-- The number of each part, and the number of parts that it gives. -/
  parts : List (Nat × Nat) := []

namespace Ledger

variable {m : Type → Type} [Monad m] [MonadExcept String m] {prelude : Prelude}

/-- Reading waits while so many segments, or so many bytes of them, are unchecked. -/
def maxWaiting : Nat := 1024
def maxWaitingBytes : Nat := 64 * 2 ^ 20

/-- Checks the segments of a part on all cores. `report` hears of the bytes of each that passes. -/
def addSegments (ledger : Ledger prelude) (input : Input m) (report : Nat → m Unit)
    (count bound : Nat) : m (Ledger prelude) := do
  let mut lanes := ledger.lanes
  let mut waiting : Std.Queue (Nat × Task _) := ∅
  let mut (read, checked, waitingBytes) := (0, 0, 0)
  for _ in [:2 * count] do
    if read < count && read - checked < maxWaiting && waitingBytes < maxWaitingBytes then
      let frame ← input.frame (maxMebibytes := 1024)
      let task := Task.spawn fun _ => frame.parse (prelude.segment bound)
      waiting := waiting.enqueue (frame.bytes.size, task)
      (read, waitingBytes) := (read + 1, waitingBytes + frame.bytes.size)
    else if let some ((bytes, task), rest) := waiting.dequeue? then
      let (lane, settled) ← ofExcept task.get
      if let some (some _) := lanes[lane]? then throw s!"lane {lane} is given twice"
      lanes := lanes.setIfInBounds lane settled
      (waiting, checked, waitingBytes) := (rest, checked + 1, waitingBytes - bytes)
      report bytes
  return { ledger with lanes }

/-- Checks a part, from after its prelude. -/
def addPart (ledger : Ledger prelude) (input : Input m) (report : Nat → m Unit) :
    m (Ledger prelude) := do
  let frame ← input.frame (maxMebibytes := 16)
  let (number, parts, champion, segments) ← ofExcept <| frame.parse do
    let parts ← Parser.atMost 65535 "the number of parts"
    return (← Parser.atMost parts "the part's number", parts, ← Parser.champion prelude.header,
      ← Parser.number)
  if (number, parts) ∈ ledger.parts then throw s!"part {number}/{parts} is given twice"
  let ledger := { ledger with
    parts := (number, parts) :: ledger.parts
    champion := ledger.champion.merge (fun old new => if old.1 < new.1 then new else old) champion }
  ledger.addSegments input report segments (champion.elim 0 (·.1))

def missing (ledger : Ledger prelude) : String :=
  let firstFew (names : List String) :=
    ", ".intercalate (if names.length > 10 then names.take 10 ++ ["…"] else names)
  let lanes := ledger.lanes.toList.zipIdx.filterMap fun (lane, number) =>
    if lane.isNone then s!"{number}" else none
  let parts := match (ledger.parts.map (·.2)).eraseDups with
    | [count] => (List.range' 1 count).filterMap fun number =>
      if (number, count) ∈ ledger.parts then none else s!"{number}/{count}"
    | _ => []
  s!"all that was given holds, but {lanes.length} of {ledger.lanes.size} lanes are missing: " ++
    firstFew lanes ++ if parts.isEmpty then "" else s!"; they are in the part of shard {firstFew parts}"

def claim (ledger : Ledger prelude) : Except String Claim := do
  let L := ledger.champion.elim 0 (·.1)
  let ⟨lanes, enough⟩ ← Prelude.reduce prelude.frame prelude.header L
  let some ⟨length, attained⟩ := ledger.champion | throw "the proof has no champion"
  let settled := ledger.lanes.toList.reduceOption
  let ⟨given⟩ ← ensure (lanes = settled.map (·.node)) ledger.missing
  let ⟨bounded⟩ ← ensure (L = length ∧ ∀ lane ∈ settled, lane.bound ≤ L) "a part passes the longest champion"
  have root : (Node.root prelude.header.nterm).Settled prelude.header.nterm L := by
    refine enough ?_ _ (.head _)
    simpa [given] using fun lane mem => lane.settled.mono (bounded.2 lane mem)
  return ⟨prelude.header.nterm, length, maxMinPath_of_obeys prelude.header.nterm_fits.2
    (fun w => bounded.1 ▸ root w (Node.root_holds w)) attained⟩

end Ledger

/-- The state between two inputs. -/
abbrev Checked := Option ((prelude : Prelude) × Ledger prelude)

namespace Checked

/-- Checks all parts of an input. -/
def add {m : Type → Type} [Monad m] [MonadExcept String m] (checked : Checked) (input : Input m)
    (report : Nat → m Unit) : m Checked := do
  let mut checked := checked
  for _ in [:65536] do
    unless ← input.firstLine do return checked
    let frame ← input.frame (maxMebibytes := 16)
    let ⟨prelude, ledger⟩ ← checked.getDM do return ⟨← ofExcept (Prelude.ofFrame frame), {}⟩
    if frame.bytes != prelude.frame.bytes then
      throw "it is a part of another search: its prelude is not that of the parts before it"
    checked := some ⟨prelude, ← ledger.addPart input report⟩
  throw "the parts pass the checker's limit of 65535"

def claim : Checked → Except String Claim
  | none => throw "no proof was given"
  | some ⟨_, ledger⟩ => ledger.claim

end Checked

/-- Checks a whole proof in memory, and returns its nterm and its maximum. -/
def check (bytes : ByteArray) : Except String (Nat × Nat) :=
  let claim := (Checked.add none (.ofBytes bytes) fun _ => pure ()).run' 0 >>= Checked.claim
  claim.map fun claim => (claim.nterm, claim.length)

/-- Whatever the checker accepts is true. -/
theorem check_sound {bytes : ByteArray} {n L : Nat} (accepted : check bytes = .ok (n, L)) :
    MaxMinPath n L := by
  simp only [check, Except.map] at accepted
  split at accepted <;> cases accepted
  exact Claim.holds _
