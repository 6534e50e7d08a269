import RepeatedMaze.Checker.Flood
import RepeatedMaze.Checker.Triple

/-!
# Floods on 4×4 cells, in six words

Nine floods in ten run on 16 cells: those of regions, and of the two smallest fans. For each slot,
the cells that it enters are then 16 bits, so one word holds a face. A step east or north is a shift,
and the flood moves all cells at once, without a branch.

A sweep lets the faces pass on their exits in turn. Each pass adds exactly one step of `Enters`, so
nothing is invented; and once a sweep changes nothing, nothing is missed.
-/

-- Lean would compute each constant mask on first use. Left in place, the C compiler folds them, and
-- moves all that depends only on the links out of the loop.
set_option compiler.extract_closed false

/-- The 16 cells, and what happens in the last column and row. -/
structure Grid where
  /-- The cells that a step from a neighbour may enter. -/
  region : Cells := 0xffff
  /-- All cells, if the last column and row stand for all further ones too, and otherwise none. -/
  saturates : Cells := 0
  /-- Likewise, if the last two stand for the even and the odd ones from 2 on. -/
  alternates : Cells := 0

/-- The cells that are entered from the cell before them, from themselves, and from the next. -/
structure Targets where
  (up stay down : Cells)

@[inline] def Face.stride : Face → UInt16
  | E | W | X => 1
  | N | S | Y => 4

namespace Grid

/-- A step between a normal block and its `nx` or `ny` block is taken whatever the region. -/
@[inline] def targets (grid : Grid) : Face → Face → Targets
  | .E, .W => ⟨0xeeee &&& grid.region, 0x8888 &&& grid.saturates, 0x4444 &&& grid.alternates⟩
  | .W, .E => ⟨0x8888 &&& grid.alternates, 0x8888 &&& grid.saturates, 0x7777 &&& grid.region⟩
  | .N, .S => ⟨0xfff0 &&& grid.region, 0xf000 &&& grid.saturates, 0x0f00 &&& grid.alternates⟩
  | .S, .N => ⟨0xf000 &&& grid.alternates, 0xf000 &&& grid.saturates, 0x0fff &&& grid.region⟩
  | .W, .X | .X, .W => ⟨0, 0x1111, 0⟩
  | .S, .Y | .Y, .S => ⟨0, 0x000f, 0⟩
  | _, _ => ⟨0, 0, 0⟩

abbrev hops (grid : Grid) : Hops (Fin 16) := fun cell exit target entry =>
  (grid.targets exit entry).up.has target ∧ target.val = cell + exit.stride.toNat ∨
  (grid.targets exit entry).stay.has target ∧ target = cell ∨
  (grid.targets exit entry).down.has target ∧ cell.val = target + exit.stride.toNat

/-- For each face, the cells that its three slots enter. -/
structure Entries where
  (E W N S X Y : Triple)

namespace Entries

@[inline] def word (entries : Entries) : Face → Triple
  | .E => entries.E | .W => entries.W | .N => entries.N | .S => entries.S
  | .X => entries.X | .Y => entries.Y

def Has (entries : Entries) (cell : Fin 16) (x : Slot) : Prop := (entries.word x.face).Has x.index cell

@[inline] def add (entries : Entries) (face : Face) (word : Triple) : Entries :=
  match face with
  | .E => { entries with E := entries.E ||| word } | .W => { entries with W := entries.W ||| word }
  | .N => { entries with N := entries.N ||| word } | .S => { entries with S := entries.S ||| word }
  | .X => { entries with X := entries.X ||| word } | .Y => { entries with Y := entries.Y ||| word }

variable {entries : Entries} {cell : Fin 16} {x : Slot}

theorem has_add {face : Face} {word : Triple} : (entries.add face word).Has cell x ↔
    entries.Has cell x ∨ x.face = face ∧ word.Has x.index cell := by
  unfold Has
  cases face <;> cases x.face <;> simp [add, Entries.word]

/-- The cells that a slot enters. -/
@[inline] def cells (entries : Entries) (x : Slot) : Cells := (entries.word x.face).get (x.bit % 3).toUInt64

theorem has_cells : (entries.cells x).has cell ↔ entries.Has cell x := by
  rw [cells, show (x.bit % 3).toUInt64 = x.index.toUInt64 by revert x; decide, Triple.has_get x.index_lt, Has]

/-- The slots that enter a cell. -/
def slots (entries : Entries) (cell : Fin 16) : Slots := .filter fun x => (entries.cells x).has cell

theorem mem_slots : x ∈ entries.slots cell ↔ entries.Has cell x := by simp only [slots, Slots.mem_filter, has_cells]

/-- The cells that any slot enters. -/
def touched (entries : Entries) : Cells := Slot.combine (· ||| ·) fun x => entries.cells x

theorem has_touched (h : entries.Has cell x) : entries.touched.has cell := by
  rw [← has_cells] at h
  exact (Slot.combine_iff (p := fun cells : Cells => cells.has cell) (by simp)).2 ⟨x, h⟩

/-- Out of line, so that `saturate` allocates once, and not in every round. -/
@[noinline] def boxed (E W N S X Y : Triple) : Entries := ⟨E, W, N, S, X, Y⟩

/-- Repeats a step that only adds bits, until it changes nothing. The words are separate arguments,
to keep them in registers. -/
@[specialize] def saturate (step : Entries → Entries)
    (grows : ∀ entries face, (entries.word face).toNat ≤ ((step entries).word face).toNat)
    (E W N S X Y : Triple) : Entries :=
  let next := step ⟨E, W, N, S, X, Y⟩
  if next.E ^^^ E ||| next.W ^^^ W ||| next.N ^^^ N ||| next.S ^^^ S ||| next.X ^^^ X ||| next.Y ^^^ Y = 0 then
    boxed E W N S X Y
  else saturate step grows next.E next.W next.N next.S next.X next.Y
termination_by 6 * 2 ^ 64 - (E.toNat + W.toNat + N.toNat + S.toNat + X.toNat + Y.toNat)
decreasing_by
  rename_i changed
  simp only [UInt64.or_eq_zero_iff, UInt64.xor_eq_zero_iff] at changed
  simp only [next, ← UInt64.toNat_inj] at changed
  have both face := And.intro (grows ⟨E, W, N, S, X, Y⟩ face) ((step ⟨E, W, N, S, X, Y⟩).word face).toNat_lt
  have := both .E; have := both .W; have := both .N; have := both .S; have := both .X; have := both .Y
  simp only [word] at *
  omega

theorem saturate_spec {step grows E W N S X Y} (p : Entries → Prop)
    (run : saturate step grows E W N S X Y = entries) (first : p ⟨E, W, N, S, X, Y⟩)
    (keeps : ∀ entries, p entries → p (step entries)) : p entries ∧ step entries = entries := by
  fun_induction saturate with
  | case1 _ _ _ _ _ _ next same =>
    simp only [UInt64.or_eq_zero_iff, UInt64.xor_eq_zero_iff, and_assoc] at same
    exact run ▸ ⟨first, (mk.injEq ..).mpr same⟩
  | case2 _ _ _ _ _ _ next _ ih => exact ih run (keeps _ first)

end Entries

variable (grid : Grid) (links : Relation)

@[inline] def _root_.Face.slots : Face → Slot × Slot × Slot
  | .E => (.E0, .E1, .E2) | .W => (.W0, .W1, .W2) | .N => (.N0, .N1, .N2)
  | .S => (.S0, .S1, .S2) | .X => (.X0, .X1, .X2) | .Y => (.Y0, .Y1, .Y2)

/-- The cells that are left by each slot of the face `exit`. -/
@[inline] def exits (entries : Entries) (exit : Face) : Triple :=
  let (y₀, y₁, y₂) := exit.slots
  Slot.combine (· ||| ·) fun x =>
    let row := links.row x
    if x.face.sameBlock exit then
      .thrice (entries.cells x) &&& .ofDigits (row.digit y₀) (row.digit y₁) (row.digit y₂)
    else 0

/-- What leaves by the face `exit` enters by the face `entry`. -/
@[inline] def pass (exit entry : Face) (entries : Entries) : Entries :=
  let word := exits links entries exit
  let ⟨up, stay, down⟩ := grid.targets exit entry
  entries.add entry (word.up exit.stride up ||| word &&& .thrice stay ||| word.down exit.stride down)

@[inline] def sweep (entries : Entries) : Entries :=
  entries |> grid.pass links .E .W |> grid.pass links .N .S
    |> grid.pass links .W .X |> grid.pass links .W .E |> grid.pass links .X .W
    |> grid.pass links .S .Y |> grid.pass links .S .N |> grid.pass links .Y .S

private def passes : List (Face × Face) :=
  [(.E, .W), (.N, .S), (.W, .X), (.W, .E), (.X, .W), (.S, .Y), (.S, .N), (.Y, .S)]

variable {grid links} {entries : Entries} {cell : Fin 16} {x z : Slot}

private theorem sweep_eq :
    grid.sweep links entries = passes.foldl (fun entries p => grid.pass links p.1 p.2 entries) entries := by
  simp only [sweep, passes, List.foldl]

private theorem sweep_grows (entries : Entries) (face : Face) :
    (entries.word face).toNat ≤ ((grid.sweep links entries).word face).toNat := by
  have add (entries : Entries) (entry word) :
      (entries.word face).toNat ≤ ((entries.add entry word).word face).toNat := by
    cases face <;> cases entry <;> simp [Entries.add, Entries.word, Nat.left_le_or]
  rw [sweep_eq]
  exact List.foldlRecOn (motive := fun next : Entries => _ ≤ (next.word face).toNat) _ _ (Nat.le_refl _)
    fun _ le _ _ => Nat.le_trans le (add ..)

/-- The origin, in the set of index 0 or 1. -/
@[inline] def seed : Direction → Triple
  | .forward => 1
  | .backward => 0x10000

def flood (grid : Grid) (links : Relation) (d : Direction) : Entries :=
  Entries.saturate (grid.sweep (d.orient links)) sweep_grows 0 (seed d) 0 0 (seed d) 0

private theorem has_exits {exit : Face} {index : Nat} (small : index < 3) :
    (exits links entries exit).Has index cell ↔
      ∃ x, entries.Has cell x ∧ links.Has x (.of exit index) ∧ x.block = exit.block := by
  have slots : exit.slots = (.of exit 0, .of exit 1, .of exit 2) := by cases exit <;> rfl
  simp only [exits, slots]
  rw [Slot.combine_iff (p := (Triple.Has · index cell)) fun _ _ => Triple.has_or]
  refine exists_congr fun x => ?_
  split <;> rename_i same <;> rw [Face.sameBlock_iff] at same
  · simp only [Triple.has_and, Triple.has_thrice small, Entries.has_cells, Slots.digit_eq, same, and_true,
      Triple.has_ofDigits (fun i => .of exit i ∈ links.row x) small]
    rfl
  · simp [same]

private theorem has_pass {exit entry : Face} {target : Fin 16} :
    (grid.pass links exit entry entries).Has target z ↔ entries.Has target z ∨
      z.face = entry ∧ ∃ cell, (exits links entries exit).Has z.index cell ∧ grid.hops cell exit target entry := by
  have short : exit.stride ∈ [1, 4] := by cases exit <;> decide
  simp only [pass, Entries.has_add, Triple.has_or, Triple.has_and, Triple.has_thrice z.index_lt,
    Triple.has_up z.index_lt short, Triple.has_down z.index_lt short, hops, and_or_left, exists_or, or_assoc]
  simp [← and_assoc]

private theorem closed_of_sweep (fixed : grid.sweep links entries = entries) {y : Slot} {target entry}
    (has : entries.Has cell x) (link : links.Has x y) (same : x.block = y.block)
    (hop : grid.hops cell y.face target entry) : entries.Has target (.of entry y.index) := by
  have mem : (y.face, entry) ∈ passes := by
    generalize y.face = exit at hop
    cases exit <;> cases entry <;> first | decide | simp [hops, targets] at hop
  have grows {entries : Entries} {cell x} (passes : List (Face × Face)) (has : entries.Has cell x) :
      (passes.foldl (fun entries p => grid.pass links p.1 p.2 entries) entries).Has cell x :=
    List.foldlRecOn (motive := (Entries.Has · cell x)) _ _ has fun _ has _ _ => has_pass.2 (.inl has)
  have ⟨before, after, split⟩ := List.append_of_mem mem
  rw [← fixed, sweep_eq, split, List.foldl_append, List.foldl_cons]
  refine grows after (has_pass.2 (.inr ⟨Slot.face_of y.index_lt, cell, ?_, hop⟩))
  rw [Slot.index_of y.index_lt, has_exits y.index_lt, y.of_face_index]
  exact ⟨x, grows before has, link, same⟩

theorem has_flood {d : Direction} : (grid.flood links d).Has cell x ↔ grid.hops.Enters 0 links d cell x := by
  let Sound (entries : Entries) := (∀ x ∈ d.seed, entries.Has 0 x) ∧
    ∀ cell x, entries.Has cell x → grid.hops.Enters 0 links d cell x
  have first : Sound ⟨0, seed d, 0, 0, seed d, 0⟩ := by
    have : ∀ cell x, Entries.Has ⟨0, seed d, 0, 0, seed d, 0⟩ cell x ↔ cell = 0 ∧ x ∈ d.seed := by
      unfold Entries.Has
      cases d <;> decide +kernel
    simp only [Sound, this]
    exact ⟨fun _ mem => ⟨trivial, mem⟩, fun _ _ ⟨origin, mem⟩ => origin ▸ .first mem⟩
  have keeps (exit entry entries) : Sound entries → Sound (grid.pass (d.orient links) exit entry entries) := by
    refine fun ⟨seeded, sound⟩ => ⟨fun x mem => has_pass.2 (.inl (seeded x mem)), fun target z has => ?_⟩
    obtain old | ⟨rfl, cell, leaves, hop⟩ := has_pass.1 has
    · exact sound _ _ old
    have ⟨x, has, link, same⟩ := (has_exits z.index_lt).1 leaves
    rw [← Slot.face_of (face := exit) z.index_lt] at same hop
    simpa only [Slot.index_of z.index_lt, z.of_face_index] using (sound _ _ has).next link same hop
  generalize run : grid.flood links d = entries
  have ⟨⟨seeded, sound⟩, fixed⟩ := Entries.saturate_spec Sound run first fun _ h => by
    rw [sweep_eq]
    exact List.foldlRecOn _ _ h fun _ h _ _ => keeps _ _ _ h
  refine ⟨sound cell x, fun enters => ?_⟩
  induction enters with
  | first mem => exact seeded _ mem
  | next _ link same hop ih => exact closed_of_sweep fixed ih link same hop

end Grid
