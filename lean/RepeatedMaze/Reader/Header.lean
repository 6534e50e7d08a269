import RepeatedMaze.Checker.FanLeaf
import RepeatedMaze.Checker.Solve
import RepeatedMaze.Reader.Parser
import RepeatedMaze.Theory.Symmetry

/-!
# The header and the champion

Each symmetry is checked as it is read, and the champion is solved.
-/

/-- All that the records of a proof refer to. -/
structure Header where
  nterm : Nat
  nterm_fits : 2 ≤ nterm ∧ nterm ≤ 3
  /-- The link or port of each index. -/
  links : Array (Slot × Slot)
  symmetries : List (Symmetry nterm)
  fans : Array FanCells

/-- A length that some maze of nterm `n` attains. -/
abbrev Champion (n : Nat) := { length // ∃ maze : Maze, maze.HasNterm n ∧ maze.MinPath length }

/-- Solving takes time with the cube of the length. -/
def Header.maxLength : Nat := 1000

def Header.linksOf (n : Nat) : Array (Slot × Slot) :=
  let pairs (faces : List Face) :=
    let slots := faces.flatMap fun face => (List.range n).map (Slot.of face)
    slots.flatMap fun x => slots.map (x, ·)
  (pairs [.E, .W, .N, .S] ++ pairs [.X] ++ pairs [.Y]).toArray

namespace Parser

def symmetry (n : Nat) : Parser (Symmetry n) := do
  let turns := (← atMost 1 "a flag") == 1
  let indices := times n (atMost (n - 1) "a terminal's index")
  let there : Renumbering := ⟨← indices, ← indices⟩
  let ⟨permutes⟩ ← ensure _ "a symmetry gives two terminals one index"
  let ⟨ends⟩ ← ensure _ "a symmetry moves the start or the goal"
  return { there, turns, permutes, ends }

def fan : Parser Fan := do
  let maxWindow := 256
  let fan : Fan := ⟨← atMost maxWindow "a fan's steepness", ← atMost maxWindow "a threshold",
    ← atMost maxWindow "a modulus"⟩
  if fan.threshold = 0 || fan.modulus = 0 then throw "a fan's threshold and modulus must be positive"
  if 2 * fan.stride * fan.depth > maxWindow then
    throw s!"a fan's window passes the checker's limit of {maxWindow}"
  return fan

/-- nterm, the code of the port limit, and whether the tree is one of links. -/
def space : Parser (Nat × Nat × Bool) := return (← number, ← number, (← atMost 2 "the kind of tree") == 2)

def header : Parser Header := do
  let (nterm, portLimit, _) ← space
  if portLimit ≠ 0 then throw "a tree of links has no port limit"
  let ⟨two⟩ ← ensure (2 ≤ nterm) s!"nterm is {nterm}, but must be at least 2"
  let ⟨three⟩ ← ensure (nterm ≤ 3) "a tree of links passes the checker's limit of nterm 3"
  let symmetries ← list 128 "symmetries" (symmetry nterm)
  let fans ← list 32 "fans" fan
  return {
    nterm, symmetries
    nterm_fits := ⟨two, three⟩
    links := Header.linksOf nterm
    fans := fans.toArray.map Fan.cells }

@[inline] def linkAt (header : Header) (index : Nat) : Parser (Slot × Slot) :=
  if h : index < header.links.size then pure header.links[index]
  else throw s!"no link has the index {index}"

def champion (header : Header) : Parser (Option (Champion header.nterm)) := do
  let length ← atMost Header.maxLength "the champion's length"
  if length = 0 then return none
  let maze : Maze ← list header.links.size "the champion's ports" do
    let (x, y) ← linkAt header (← number)
    return x.port y
  let ⟨fits⟩ ← ensure (maze.HasNterm header.nterm) "the champion has a port that no block has"
  let ⟨solved⟩ ← ensure (maze.solve header.nterm length = some length)
    s!"the champion's shortest path does not have {length} steps"
  return some ⟨length, maze, fits, (Maze.solve_sound fits solved).1⟩

end Parser
