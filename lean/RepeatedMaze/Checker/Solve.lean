import Statement

/-!
# Solving one maze

This solves champions, solved leaves and the record of nterm 4, on the grid of the statement itself.

A *board* holds the states that exactly `k` steps reach: for each terminal one natural number, with
bit `x + width·y` for the place (x,y). A port then moves all its states at once, by two shifts and a
mask, which even the kernel does quickly. `k` steps get no further out than `k + 1`, so a width just
above the longest length of interest loses nothing.
-/

instance (block : Block) (side : Side) : Decidable (block.HasSide side) := by
  cases block <;> unfold Block.HasSide <;> infer_instance

instance (maze : Maze) (n : Nat) : Decidable (maze.HasNterm n) := by
  unfold Maze.HasNterm Block.HasTerminal; infer_instance

/-- Which of a board's numbers holds the states of a terminal. -/
def Terminal.plane : Terminal → Nat
  | ⟨.E, i⟩ | ⟨.W, i⟩ => 2 * i
  | ⟨.N, i⟩ | ⟨.S, i⟩ => 2 * i + 1

namespace Board

variable (width : Nat)

/-- How many bits the state of a terminal lies below its block. -/
def offset : Side → Nat
  | .W => 1
  | .S => width
  | _ => 0

/-- `count` rows, of which the lowest is `first` and all others are `rest`. -/
def rows (first rest : Nat) : Nat → Nat
  | 0 => 0
  | count + 1 => rows rest rest count <<< width ||| first

/-- The places of a type of block. -/
def places (block : Block) : Nat :=
  let eastOfWall := (2 ^ (width - 1) - 1) <<< 1
  match block with
  | .normal => rows width 0 eastOfWall width
  | .nx => rows width 0 1 width
  | .ny => rows width eastOfWall 0 width

/-- A port, as it acts on a board. -/
structure Move where
  (source target up places down : Nat)

def moves (maze : Maze) : List Move :=
  let (normal, nx, ny) := (places width .normal, places width .nx, places width .ny)
  maze.map fun ⟨block, source, target⟩ => {
    source := source.plane, up := offset width source.side
    places := match block with | .normal => normal | .nx => nx | .ny => ny
    target := target.plane, down := offset width target.side }

/-- `arrivals` has, for each plane, the moves that lead into it. -/
def advance (arrivals : List (List Move)) (board : List Nat) : List Nat :=
  arrivals.map (·.foldr (init := 0) fun move bits =>
    (board.getD move.source 0 <<< move.up &&& move.places) >>> move.down ||| bits)

def search (arrivals : List (List Move)) (length : Nat) (board : List Nat) : Nat → Option Nat
  | 0 => none
  | rounds + 1 =>
    if (board.getD goal.terminal.plane 0).testBit width then length
    else search arrivals (length + 1) (advance arrivals board) rounds

def arrivals (maze : Maze) (n : Nat) : List (List Move) :=
  let moves := moves width maze
  (List.range (2 * n)).map fun plane => moves.filter (·.target = plane)

variable {width} {maze : Maze} {n k x y : Nat} {board : List Nat} {u v : State}

private theorem testBit_rows {first rest count : Nat} (hx : x < width) (hy : y < count)
    (first_fits : ∀ i, first.testBit i → i < width) (rest_fits : ∀ i, rest.testBit i → i < width) :
    (rows width first rest count).testBit (x + width * y) = (if y = 0 then first else rest).testBit x := by
  induction count generalizing first y with
  | zero => contradiction
  | succ count ih =>
    cases y with
    | zero => simp [rows, Nat.not_le.2 hx]
    | succ y =>
      have beyond := mt (first_fits (x + width * y + width)) (by omega)
      simp [rows, Nat.mul_succ, ← Nat.add_assoc, beyond, ih (Nat.lt_of_succ_lt_succ hy) rest_fits]

private theorem testBit_places {block : Block} (hx : x < width) (hy : y < width) :
    (places width block).testBit (x + width * y) ↔ blockAt x y = some block := by
  cases block <;> simp only [places] <;>
    rw [testBit_rows hx hy (by simp <;> omega) (by simp [Nat.testBit_one_eq_true_iff_self_eq_zero] <;> omega)] <;>
    cases x <;> cases y <;> simp [blockAt, Nat.testBit_one_eq_true_iff_self_eq_zero] <;> omega

/-- What `k` steps reach is near, and in its E or N form. -/
private theorem walk_bounds (walk : Walk maze.Step start k u) :
    u.x ≤ k ∧ u.y ≤ k + 1 ∧ (u.terminal.side = .E ∨ u.terminal.side = .N) := by
  induction walk with
  | stay => decide
  | next _ step ih =>
    obtain ⟨⟨_, ⟨source, _⟩, ⟨target, _⟩⟩, _, x, y, _, rfl, rfl⟩ := step
    cases source <;> cases target <;> simp [stateAt] at ih ⊢ <;> omega

private theorem plane_stateAt {terminal : Terminal} : (stateAt x y terminal).terminal.plane = terminal.plane := by
  obtain ⟨_ | _ | _ | _, _⟩ := terminal <;> rfl

private def bit (width : Nat) (u : State) : Nat := u.x + width * u.y

private theorem bit_stateAt {block : Block} {terminal : Terminal} (there : blockAt x y = some block)
    (has : block.HasSide terminal.side) :
    bit width (stateAt x y terminal) + offset width terminal.side = x + width * y := by
  obtain ⟨side, _⟩ := terminal
  cases side <;> cases x <;> cases y <;> cases there <;>
    first | contradiction | simp +arith [bit, stateAt, offset, Nat.mul_succ]

/-- The board holds just what `k` steps reach. -/
private def Shows (width : Nat) (maze : Maze) (k : Nat) (board : List Nat) : Prop :=
  ∀ plane i, (board.getD plane 0).testBit i ↔
    ∃ u, Walk maze.Step start k u ∧ u.terminal.plane = plane ∧ bit width u = i

/-- The one block in which a state can be this terminal. -/
private theorem exists_place (walk : Walk maze.Step start k u) {terminal : Terminal}
    (plane : u.terminal.plane = terminal.plane) : ∃ x ≤ k + 1, ∃ y ≤ k + 2,
      u = stateAt x y terminal ∧ bit width u + offset width terminal.side = x + width * y := by
  have ⟨_, _, form⟩ := walk_bounds walk
  obtain ⟨x, y, side, _⟩ := u
  obtain ⟨other, _⟩ := terminal
  refine ⟨if other = .W then x + 1 else x, by split <;> simp_all <;> omega,
    if other = .S then y + 1 else y, by split <;> simp_all <;> omega, ?_⟩
  rcases form with rfl | rfl <;> cases other <;>
    simp [Terminal.plane, stateAt, bit, offset, Nat.mul_succ] at plane ⊢ <;> omega

private theorem testBit_advance (fits : maze.HasNterm n) {plane i : Nat} :
    ((advance (arrivals width maze n) board).getD plane 0).testBit i ↔
      ∃ port ∈ maze, port.target.plane = plane ∧ ∃ j, (board.getD port.source.plane 0).testBit j ∧
        j + offset width port.source.side = i + offset width port.target.side ∧
        (places width port.block).testBit (j + offset width port.source.side) := by
  have any (f : Move → Nat) (moves : List Move) :
      (moves.foldr (fun move bits => f move ||| bits) 0).testBit i ↔ ∃ move ∈ moves, (f move).testBit i := by
    induction moves <;> simp [*]
  have moves_eq : moves width maze = maze.map fun port => ⟨port.source.plane, port.target.plane,
      offset width port.source.side, places width port.block, offset width port.target.side⟩ :=
    List.map_congr_left fun ⟨block, _, _⟩ _ => by cases block <;> rfl
  by_cases small : plane < 2 * n
  · rw [List.getD_eq_getElem?_getD, advance, arrivals, moves_eq]
    simp only [List.getElem?_map, List.getElem?_range small, Option.map_some, Option.getD_some, any,
      List.mem_filter, List.mem_map, decide_eq_true_eq, Nat.testBit_shiftRight, Nat.testBit_and,
      Nat.testBit_shiftLeft, Bool.and_eq_true, Nat.add_comm _ i]
    constructor
    · rintro ⟨_, ⟨⟨port, mem, rfl⟩, target⟩, ⟨above, has⟩, place⟩
      exact ⟨port, mem, target, _, has, Nat.sub_add_cancel above, (Nat.sub_add_cancel above).symm ▸ place⟩
    · rintro ⟨port, mem, target, j, has, moved, place⟩
      refine ⟨_, ⟨⟨port, mem, rfl⟩, target⟩, ?_⟩
      simp only [← moved, Nat.add_sub_cancel]
      exact ⟨⟨Nat.le_add_left .., has⟩, place⟩
  · refine iff_of_false (by simp [advance, arrivals, small]) fun ⟨port, mem, target, _⟩ => small ?_
    have := (fits port mem).2.2
    unfold Terminal.plane at target
    split at target <;> simp_all <;> omega

private theorem Shows.advance (shows : Shows width maze k board) (fits : maze.HasNterm n)
    (wide : k + 2 < width) : Shows width maze (k + 1) (advance (arrivals width maze n) board) := by
  intro plane i
  rw [testBit_advance fits]
  constructor
  · rintro ⟨port, mem, rfl, j, has, moved, place⟩
    obtain ⟨u, walk, source, rfl⟩ := (shows ..).1 has
    have ⟨x, _, y, _, state, shifted⟩ := exists_place (width := width) walk source
    rw [shifted, testBit_places (by omega) (by omega)] at place
    have := bit_stateAt (width := width) place (fits port mem).2.1
    exact ⟨_, walk.next ⟨port, mem, x, y, place, state, rfl⟩, plane_stateAt, by omega⟩
  · rintro ⟨_, _ | ⟨walk, port, mem, x, y, there, rfl, rfl⟩, rfl, rfl⟩
    have source := bit_stateAt (width := width) there (fits port mem).1.1
    have target := bit_stateAt (width := width) there (fits port mem).2.1
    have near := walk_bounds walk
    refine ⟨port, mem, plane_stateAt.symm, _, (shows ..).2 ⟨_, walk, plane_stateAt, rfl⟩, by omega, ?_⟩
    rw [source]
    refine (testBit_places ?_ ?_).2 there <;> unfold stateAt at near <;> split at near <;> simp at near <;> omega

private theorem Shows.hasPath (shows : Shows width maze k board) (wide : k + 2 < width) :
    (board.getD goal.terminal.plane 0).testBit width ↔ maze.HasPath k := by
  refine (shows ..).trans ⟨fun ⟨u, walk, plane, same⟩ => ?_, fun path => ⟨_, path, rfl, by simp [bit, goal]⟩⟩
  obtain ⟨x, _, y, _, rfl, shifted⟩ := exists_place (width := width) walk plane
  obtain ⟨rfl, rfl⟩ : x = 0 ∧ y = 1 := by
    replace shifted : width = x + width * y := same.symm.trans shifted
    rcases y with _ | _ | y <;> simp only [Nat.mul_succ, Nat.mul_zero] at shifted <;> omega
  exact walk

private theorem search_sound {rounds found : Nat} (fits : maze.HasNterm n)
    (run : search width (arrivals width maze n) k board rounds = some found)
    (shows : Shows width maze k board) (wide : k + rounds + 2 ≤ width)
    (least : ∀ other, maze.HasPath other → k ≤ other) : maze.MinPath found ∧ found < k + rounds := by
  fun_induction search with
  | case1 => cases run
  | case2 _ _ _ arrived => cases run; exact ⟨⟨(shows.hasPath (by omega)).1 arrived, least⟩, by omega⟩
  | case3 _ _ _ away ih =>
    rw [shows.hasPath (by omega)] at away
    exact (ih run (shows.advance fits (by omega)) (by omega) (by grind)).imp_right (by omega)

end Board

/-- The length of the shortest path of a maze of nterm `n`, if that is at most `most`. -/
def Maze.solve (maze : Maze) (n most : Nat) : Option Nat :=
  let width := most + 3
  Board.search width (Board.arrivals width maze n) 0 [2 ^ width] (most + 1)

theorem Maze.solve_sound {maze : Maze} {n most length : Nat} (fits : maze.HasNterm n)
    (run : maze.solve n most = some length) : maze.MinPath length ∧ length ≤ most := by
  refine (Board.search_sound fits run (fun plane i => ?_) (by omega) (by simp)).imp_right (by omega)
  have only {u} : Walk maze.Step start 0 u ↔ u = start := ⟨by rintro ⟨⟩; rfl, (· ▸ .stay)⟩
  simp only [only, exists_eq_left]
  cases plane <;> simp [start, Terminal.plane, Board.bit, Nat.testBit_two_pow]
