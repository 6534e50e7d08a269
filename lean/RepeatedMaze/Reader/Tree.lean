import RepeatedMaze.Checker.Counted
import RepeatedMaze.Checker.Region
import RepeatedMaze.Checker.SolvedLeaf
import RepeatedMaze.Checker.Split
import RepeatedMaze.Reader.Header

/-!
# The records of a tree of links

Each record makes the checks of its rule, and hands them to the rule's theorem. What it returns is
the stack with the node's children in its place, and a proof that settling them settles the node.
A whole tree is read into its lanes in the same way.
-/

/-- Nodes such that, if they hold no witness against `L`, neither do those of `parents`. -/
abbrev Reduced (n L : Nat) (parents : List Node) :=
  { nodes : List Node // (∀ node ∈ nodes, node.Settled n L) → ∀ node ∈ parents, node.Settled n L }

namespace Reduced

variable {n L : Nat} {node : Node} {below : List Node}

@[inline] def none (h : node.Settled n L) : Reduced n L (node :: below) := ⟨below, by simp_all⟩

@[inline] def one (child : Node) (h : child.Settled n L → node.Settled n L) :
    Reduced n L (node :: below) := ⟨child :: below, by simp_all⟩

@[inline] def two (top second : Node) (h : top.Settled n L → second.Settled n L → node.Settled n L) :
    Reduced n L (node :: below) := ⟨top :: second :: below, by simp_all⟩

end Reduced

def Slot.portName (x y : Slot) : String :=
  let block := match x.block with | .normal => "normal" | .nx => "nx" | .ny => "ny"
  let terminal (slot : Slot) :=
    s!"{match slot.face.side with | .E => "E" | .W => "W" | .N => "N" | .S => "S"}{slot.index}"
  s!"`{block}: {terminal x}->{terminal y}`"

namespace Parser

variable (header : @& Header) (L : Nat) (node : Node) (below : List Node)

@[inline] def link : Parser (Slot × Slot) := do linkAt header (← byte).toNat

@[inline] def region : Parser Cells := return (← byte).toUInt16 ||| (← byte).toUInt16 <<< 8

def symmetries : Parser (List (Symmetry header.nterm)) := do
  let mask ← number
  if mask >>> header.symmetries.length ≠ 0 then throw "a split names a symmetry that the header lacks"
  return header.symmetries.zipIdx.filterMap fun (g, bit) => if mask.testBit bit then g else none

def notOpen (x y : Slot) : String := s!"a split names {x.portName y}, which is not open"

def tooMany (states : Nat) : String := s!"a path may touch {states} states, too many for {L} steps"

def split (x y : Slot) (symmetries : List (Symmetry header.nterm)) :
    Parser (Reduced header.nterm L (node :: below)) := do
  unless node.allowed.Has x y ∧ ¬ node.forced.Has x y do throw (notOpen x y)
  let ⟨fixed⟩ ← ensure (symmetries.all (node.FixedBy ·)) "a symmetry does not fix the node that it splits"
  return .two (node.force x y) (node.dropImages x y symmetries) (Node.settled_of_split (by simpa using fixed))

def portSplit : Parser (Reduced header.nterm L (node :: below)) := do
  let (x, y) ← link header
  unless node.allowed.Has x y ∧ ¬ node.forcedPorts.Has x y ∧ ¬ node.bannedPorts.Has x y do
    throw (notOpen x y)
  return .two (node.forcePort x y) (node.banPort x y) Node.settled_of_port_split

def drop (region : Cells) : Parser (Reduced header.nterm L (node :: below)) := do
  let forward := Region.flood region node.forced .forward
  let backward := Region.flood region node.forced .backward
  let states := header.nterm * Region.sides (forward.touched ||| backward.touched)
  let ⟨few⟩ ← ensure (states ≤ L + 1) (tooMany L states)
  return .one (Region.dropJoining node forward backward) (Region.settled_of_drop header.nterm_fits.1 few)

/-- A leaf returns a proof that its node holds no witness. -/
abbrev Leaf := Parser (PLift (node.Settled header.nterm L))

def nearLeaf : Leaf header L node := do
  let region ← region
  let entered := Region.flood region node.forced .forward
  let ⟨arrives⟩ ← ensure (entered.slots 0 ∩ Direction.backward.seed).nonempty
    "a leaf's forced links have no path in its region"
  let states := header.nterm * Region.sides entered.touched
  let ⟨few⟩ ← ensure (states ≤ L + 1) (tooMany L states)
  return ⟨Region.settled_of_near header.nterm_fits.1 arrives few⟩

def countedLeaf : Leaf header L node := do
  follow ⟨_, rfl⟩ .first (← atMost 65536 "the number of a path's links")
where
  follow wired (trail : node.Trail header.nterm) : Nat → Leaf header L node
    | 0 => do
      let ⟨arrives⟩ ← ensure _ "a path does not end at the goal"
      let ⟨few⟩ ← ensure _ (tooMany L trail.count)
      return ⟨trail.settles arrives few⟩
    | links + 1 => do
      let (x, y) ← link header
      let trail := if trail.slot = x then trail else trail.cross
      let ⟨forced⟩ ← ensure (node.forced.Has x y) s!"a path takes {x.portName y}, which is not forced"
      let ⟨here⟩ ← ensure (trail.slot = x) "a path takes a link that does not begin where it stands"
      follow wired (trail.follow wired y (here ▸ forced)) links

def solvedLeaf : Leaf header L node := do
  let ⟨fits⟩ ← ensure _ "a leaf forces a port that no block has"
  match run : node.forcedPorts.maze.solve header.nterm L with
  | some _ => return ⟨Node.settled_of_solved fits run⟩
  | none => throw s!"a leaf's forced ports give no path within {L} steps"

def emptyLeaf : Leaf header L node := do
  let ⟨empty⟩ ← ensure _ "a leaf said to be empty allows all its forced links"
  return ⟨Node.settled_of_isEmpty empty⟩

def fanLeaf (fan : Nat) (d : Direction) : Leaf header L node := do
  let ⟨_⟩ ← ensure (fan < header.fans.size) "a leaf names a fan that the header lacks"
  let ⟨separates⟩ ← ensure (header.fans[fan].separates node.allowed d)
    s!"fan {fan} does not show that a leaf has no path"
  return ⟨Node.settled_of_separates separates⟩

def laneRecord : UInt8 := 170
def endRecord : UInt8 := 171

/-- Any record but a lane or the end, from after its first byte. -/
@[inline] def record (first : UInt8) : Parser (Reduced header.nterm L (node :: below)) := do
  let leaf (check : Leaf header L node) := do
    let ⟨settled⟩ ← check
    return .none settled
  if first ≤ 161 then
    let (x, y) ← linkAt header first.toNat
    split header L node below x y []
  else if first ≥ 192 then
    leaf (fanLeaf header L node ((first - 192) / 2).toNat (if first % 2 = 0 then .forward else .backward))
  else match first with
  | 162 => do
    let (x, y) ← link header
    split header L node below x y (← symmetries header)
  | 163 => portSplit header L node below
  | 164 => drop header L node below 0xffff
  | 165 => do drop header L node below (← region)
  | 166 => leaf (nearLeaf header L node)
  | 167 => leaf (countedLeaf header L node)
  | 168 => leaf (solvedLeaf header L node)
  | 169 => leaf (emptyLeaf header L node)
  | _ => throw s!"no record begins with {first}"

/-- Reads records up to their end, and returns the lanes that they leave open. -/
def tree (maxLanes : Nat) : Parser (Reduced header.nterm L [node]) := do
  records [node] #[] (by simp) (← read).size
where
  records (stack : List Node) (lanes : Array Node)
      (enough : (∀ node ∈ stack, node.Settled header.nterm L) →
        (∀ node ∈ lanes, node.Settled header.nterm L) → node.Settled header.nterm L) :
      Nat → Parser (Reduced header.nterm L [node])
    | 0 => throw "the frame ends too early"
    | fuel + 1 => do
      let first ← byte
      match stack, enough with
      | [], enough =>
        if first ≠ endRecord then throw "a record finds no node"
        return ⟨lanes.toList, by simpa using enough⟩
      | top :: below, enough =>
        if first = endRecord then throw s!"the proof ends with unsettled nodes: {below.length + 1}"
        else if first = laneRecord then
          if maxLanes = 0 then throw "only the prelude can make lanes"
          if lanes.size = maxLanes then throw s!"the lanes pass the checker's limit of {maxLanes}"
          records below (lanes.push top) (by grind) fuel
        else
          let ⟨stack, reduces⟩ ← record header L top below first
          records stack lanes (enough ∘ reduces) fuel

end Parser
