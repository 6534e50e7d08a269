import RepeatedMaze.Checker.Graph
import RepeatedMaze.Checker.Grid
import RepeatedMaze.Checker.Node
import RepeatedMaze.Theory.Fan
import Std.Data.HashMap

/-!
# Leaves without a path (Lemma 9)

If cells have a hop for every step of every point, their flood follows every alternating path of the
allowed links. A fan's cells are numbered, and their edges gathered, by unproved code. Then a check
finds the hops of each sample point, and Lemma 4 extends that to all points.
-/

namespace Fan

variable (fan : Fan) {Cell : Type}

/-- Each step of a sample point, as a hop between the cells that `number` gives. -/
def sampleHops (number : List Int → Cell) : List (Cell × Face × Cell × Face) :=
  fan.samples.flatMap fun p =>
    let cell := number (fan.cell p)
    (Face.all.filter (p.Has ·.block)).map fun face =>
      (cell, face, number (fan.cell (p.beyond face)), p.facing face)

theorem cover {fan : Fan} {number : List Int → Cell} {hops : Hops Cell} (valid : fan.Valid)
    (sampled : ∀ hop ∈ fan.sampleHops number, hops hop.1 hop.2.1 hop.2.2.1 hop.2.2.2) :
    hops.Cover (number (fan.cell .origin)) := by
  refine ⟨fun p => number (fan.cell p), rfl, fun p face has => ?_⟩
  have ⟨q, sample, alike⟩ := exists_sample valid p
  simp only [show fan.cell p = fan.cell q from alike.beyond .X, alike.beyond, alike.facing]
  refine sampled _ (List.mem_flatMap.2 ⟨q, sample, List.mem_map_of_mem (a := face) ?_⟩)
  simpa [face.mem_all, ← alike.has]

/-- The cells in the order of their first samples. For 4×4 cells that is the order of a `Grid`. -/
def numbers : Std.HashMap (List Int) Nat :=
  fan.samples.foldl (fun numbers p => numbers.insertIfNew (fan.cell p) numbers.size) ∅

def graph : Option { graph : Graph // graph.hops.Cover graph.origin } :=
  let numbers := fan.numbers
  let cells := numbers.size - 1 + 1
  let number (cell : List Int) : Fin cells := .ofNat _ (numbers.getD cell 0)
  let hops := fan.sampleHops number
  let edges := hops.foldl (init := .replicate cells []) fun edges (cell, exit, target, entry) =>
    edges.set cell (edges[cell].insert ⟨exit, target, entry⟩)
  let graph : Graph := ⟨cells, number (fan.cell .origin), edges⟩
  if h : fan.Valid ∧ ∀ hop ∈ hops, graph.hops hop.1 hop.2.1 hop.2.2.1 hop.2.2.2 then
    some ⟨graph, cover h.1 h.2⟩
  else none

def grid : Option { grid : Grid // grid.hops.Cover 0 } := do
  let grid : Grid ← match fan with
    | ⟨0, 3, 1⟩ => some { saturates := 0xffff }
    | ⟨0, 2, 2⟩ => some { alternates := 0xffff }
    | _ => none
  let numbers := fan.numbers
  let number (cell : List Int) : Fin 16 := .ofNat _ (numbers.getD cell 0)
  if h : number (fan.cell .origin) = 0 ∧ fan.Valid ∧
      ∀ hop ∈ fan.sampleHops number, grid.hops hop.1 hop.2.1 hop.2.2.1 hop.2.2.2 then
    some ⟨grid, h.1 ▸ cover h.2.1 h.2.2⟩
  else none

end Fan

/-- A fan's cells. A graph is made when a leaf first names it. -/
inductive FanCells
  | grid (grid : { grid : Grid // grid.hops.Cover 0 })
  | graph (graph : Thunk (Option { graph : Graph // graph.hops.Cover graph.origin }))

def Fan.cells (fan : Fan) : FanCells := fan.grid.elim (.graph (.mk fun _ => fan.graph)) .grid

/-- The flood misses the other end. -/
def FanCells.separates (cells : @& FanCells) (links : @& Relation) (d : Direction) : Bool :=
  match cells with
  | .grid found => !((found.1.flood links d).slots 0 ∩ d.opposite.seed).nonempty
  | .graph lazy => lazy.get.any fun found =>
    (found.1.flood links d).any fun entered => !(entered[found.1.origin] ∩ d.opposite.seed).nonempty

private theorem Direction.origin_of_state {d : Direction} {p : Point} {x : Slot}
    (h : p.state x = d.source) : p = .origin := by
  cases p
  cases d <;> cases _ : x.face <;> simp_all [Point.state, source, start, goal, Point.origin]

variable {node : Node} {n L : Nat} {d : Direction}

/-- `entered` has at least the slots by which the flood enters the origin. -/
private theorem Hops.Cover.settles {Cell : Type} {hops : Hops Cell} {origin : Cell} {entered : Slots}
    (cover : hops.Cover origin) (complete : ∀ x, hops.Enters origin node.allowed d origin x → x ∈ entered)
    (separate : (!(entered ∩ d.opposite.seed).nonempty) = true) : node.Settled n L := by
  intro w holds length path
  obtain ⟨cellOf, rfl, covers⟩ := cover
  have follows {p x} (enters : (d.wiring w).Enters d.source p x) :
      hops.Enters (cellOf .origin) node.allowed d (cellOf p) x := by
    induction enters with
    | first _ state =>
      obtain rfl := Direction.origin_of_state state
      exact .first (Direction.mem_seed.2 state)
    | @next p x y before link ne ih =>
      have same := link.fits.1
      refine ih.next ?_ same (covers p y.face (show p.Has y.block from same ▸ before.has))
      cases d
      · exact holds.allowed link ne
      · exact Relation.has_turned.2 ⟨holds.allowed (Wiring.link_turned.1 link) ne.symm, same⟩
  have misses {x} (enters : (d.wiring w).Enters d.source .origin x) : x ∉ d.opposite.seed := by
    rw [Bool.not_eq_true', ← Bool.not_eq_true, Slots.nonempty_iff] at separate
    exact fun mem => separate ⟨x, Slots.mem_inter.2 ⟨complete x (follows enters), mem⟩⟩
  exfalso
  cases d
  · rcases w.enters_of_walk (p := .origin) (y := .X1) path rfl with enters | enters <;>
      exact misses enters (by decide)
  · rcases w.turned.enters_of_walk (p := .origin) (y := .X0) (w.walk_turned path) rfl with
      enters | enters <;> exact misses enters (by decide)

theorem Node.settled_of_separates {cells : FanCells} (h : cells.separates node.allowed d) :
    node.Settled n L := by
  match cells with
  | .grid ⟨_, cover⟩ => exact cover.settles (fun _ enters => Grid.Entries.mem_slots.2 (Grid.has_flood.2 enters)) h
  | .graph _ =>
    simp only [FanCells.separates, Option.any_eq_true] at h
    have ⟨⟨_, cover⟩, _, _, run, separate⟩ := h
    exact cover.settles (fun _ => Graph.flood_complete run) separate
