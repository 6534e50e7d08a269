import RepeatedMaze.Theory.Slot

/-!
# Fans (Lemma 4)

A fan sorts the points into finitely many cells, by their residues and by some linear forms that
are clamped. Finitely many sample points show every way in which cells lie side by side.

Cut the quarter plane into cones within which no form changes its sign. Far out in a cone, going
back by `modulus` times one of its rays keeps the residues, and each form either stays as it is or
stays large. So every point looks like one near the tip of its cone, and so do its neighbours.

The cones come from halving at the sum of the two rays. That this ends is checked, not proved.
-/

/-- The linear form αa + βb. -/
structure Form where
  α : Int
  β : Int

def Form.at (f : Form) (p : Point) : Int := f.α * p.a + f.β * p.b

/-- The natural combinations of two rays. -/
structure Cone where
  right : Point
  left : Point

namespace Cone

def point (c : Cone) (i j : Nat) : Point :=
  ⟨i * c.right.a + j * c.left.a, i * c.right.b + j * c.left.b⟩

/-- No form changes its sign within the cone. -/
abbrev Unmixed (c : Cone) (forms : List Form) : Prop :=
  ∀ f ∈ forms, 0 ≤ f.at c.right ∧ 0 ≤ f.at c.left ∨ f.at c.right ≤ 0 ∧ f.at c.left ≤ 0

def divide (forms : List Form) : Nat → Cone → List Cone
  | 0, c => [c]
  | depth + 1, c =>
    if c.Unmixed forms then [c]
    else divide forms depth ⟨c.right, c.point 1 1⟩ ++ divide forms depth ⟨c.point 1 1, c.left⟩

theorem divide_covers (forms : List Form) (depth : Nat) (c : Cone) (i j : Nat) :
    ∃ part ∈ divide forms depth c, ∃ i' j', part.point i' j' = c.point i j := by
  fun_induction divide forms depth c generalizing i j with
  | case1 c | case2 _ c => exact ⟨c, by simp, i, j, rfl⟩
  | case3 depth c _ right left =>
    rcases Nat.le_total j i with le | le <;> obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le le
    · have ⟨part, mem, i', j', eq⟩ := right d j
      exact ⟨part, by simp [mem], i', j', by rw [eq]; simp only [point, Point.mk.injEq]; constructor <;> grobner⟩
    · have ⟨part, mem, i', j', eq⟩ := left i d
      exact ⟨part, by simp [mem], i', j', by rw [eq]; simp only [point, Point.mk.injEq]; constructor <;> grobner⟩

end Cone

structure Fan where
  steepest : Nat
  threshold : Nat
  modulus : Nat

/-- `x` and `y` are equal once they are clamped to the range from `-t` to `t`. -/
private def Clamped (t : Nat) (x y : Int) : Prop := x = y ∨ t ≤ x ∧ t ≤ y ∨ x ≤ -t ∧ y ≤ -t

private theorem clamped_back {t m i j : Nat} {r l : Int} (far : t ≤ i)
    (unmixed : 0 ≤ r ∧ 0 ≤ l ∨ r ≤ 0 ∧ l ≤ 0) :
    Clamped t ((i + m : Nat) * r + j * l) (i * r + j * l) := by
  have positive {r l : Int} (hr : 1 ≤ r) (hl : 0 ≤ l) (k : Nat) : k ≤ k * r + j * l := by
    have := Int.mul_le_mul_of_nonneg_left hr (Int.natCast_nonneg k)
    have := Int.mul_nonneg (Int.natCast_nonneg j) hl
    omega
  rcases Int.lt_trichotomy r 0 with hr | rfl | hr
  · have large := @positive (-r) (-l) (by omega) (by omega)
    have := large i; have := large (i + m)
    grind [Clamped]
  · simp [Clamped]
  · have large := @positive r l (by omega) (by omega)
    have := large i; have := large (i + m)
    grind [Clamped]

namespace Fan

/-- a, b, and pa − qb for all coprime p and q from 1 to `steepest`. -/
def forms (fan : Fan) : List Form :=
  let factors := List.range' 1 fan.steepest
  ⟨1, 0⟩ :: ⟨0, 1⟩ :: factors.flatMap fun p : Nat =>
    (factors.filter (p.gcd · = 1)).map fun q : Nat => ⟨p, -q⟩

/-- A step to a neighbour changes no form by more. -/
def stride (fan : Fan) : Nat := max fan.steepest 1

/-- Two points share a cell if they agree on this. -/
def cell (fan : Fan) (p : Point) : List Int :=
  let t : Int := fan.threshold
  (p.a % fan.modulus : Nat) :: (p.b % fan.modulus : Nat) ::
    fan.forms.map fun f => max (-t) (min (f.at p) t)

def cones (fan : Fan) : List Cone := Cone.divide fan.forms fan.steepest ⟨⟨1, 0⟩, ⟨0, 1⟩⟩

/-- Samples take each ray of a cone fewer times than this. -/
def depth (fan : Fan) : Nat := fan.threshold + fan.stride + fan.modulus

def samples (fan : Fan) : List Point :=
  fan.cones.flatMap fun c =>
    (List.range fan.depth).flatMap fun j => (List.range fan.depth).map (c.point · j)

abbrev Valid (fan : Fan) : Prop := 0 < fan.modulus ∧ ∀ c ∈ fan.cones, c.Unmixed fan.forms

/-- The points would share a cell even if the threshold were larger by a stride. -/
structure Alike (fan : Fan) (p q : Point) : Prop where
  a : p.a % fan.modulus = q.a % fan.modulus
  b : p.b % fan.modulus = q.b % fan.modulus
  forms : ∀ f ∈ fan.forms, Clamped (fan.threshold + fan.stride) (f.at p) (f.at q)

variable {fan : Fan} {p q r : Point}

private theorem Alike.trans (h : fan.Alike p q) (h' : fan.Alike q r) : fan.Alike p r where
  a := h.a.trans h'.a
  b := h.b.trans h'.b
  forms f mem := by
    have := h.forms f mem; have := h'.forms f mem
    grind [Clamped, stride]

private theorem alike_back {c : Cone} (unmixed : c.Unmixed fan.forms) {i : Nat} (j : Nat)
    (far : fan.threshold + fan.stride ≤ i) :
    fan.Alike (c.point (i + fan.modulus) j) (c.point i j) where
  a := by simp only [Cone.point, Nat.add_mul, Nat.add_right_comm, Nat.add_mul_mod_self_left]
  b := by simp only [Cone.point, Nat.add_mul, Nat.add_right_comm, Nat.add_mul_mod_self_left]
  forms f mem := by
    have linear (i j : Nat) : f.at (c.point i j) = i * f.at c.right + j * f.at c.left := by
      simp only [Form.at, Cone.point, Int.natCast_add, Int.natCast_mul]; grobner
    rw [linear, linear]
    exact clamped_back far (unmixed f mem)

private theorem alike_near {c : Cone} (positive : 0 < fan.modulus) (unmixed : c.Unmixed fan.forms)
    (i j : Nat) : ∃ i' < fan.depth, fan.Alike (c.point i j) (c.point i' j) := by
  by_cases near : i < fan.depth
  · exact ⟨i, near, rfl, rfl, fun _ _ => .inl rfl⟩
  unfold depth at near
  have ⟨i', near, alike⟩ := alike_near positive unmixed (i - fan.modulus) j
  have back := alike_back unmixed (i := i - fan.modulus) j (by omega)
  rw [Nat.sub_add_cancel (by omega)] at back
  exact ⟨i', near, back.trans alike⟩
termination_by i
decreasing_by unfold depth at *; omega

/-- Lemma 4, first half: every point is like a sample. -/
theorem exists_sample (valid : fan.Valid) (p : Point) : ∃ q ∈ fan.samples, fan.Alike p q := by
  have ⟨c, mem, i, j, eq⟩ := Cone.divide_covers fan.forms fan.steepest ⟨⟨1, 0⟩, ⟨0, 1⟩⟩ p.a p.b
  obtain rfl : c.point i j = p := by rw [eq]; simp [Cone.point]
  have unmixed := valid.2 c mem
  have mirror (i j : Nat) : Cone.point ⟨c.left, c.right⟩ j i = c.point i j := by
    simp only [Cone.point, Nat.add_comm]
  have ⟨i', hi, first⟩ := alike_near valid.1 unmixed i j
  have ⟨j', hj, second⟩ := alike_near (c := ⟨c.left, c.right⟩) valid.1 (by grind) j i'
  rw [mirror, mirror] at second
  refine ⟨_, ?_, first.trans second⟩
  simp only [samples, List.mem_flatMap, List.mem_map, List.mem_range]
  exact ⟨c, mem, j', hj, i', hi, rfl⟩

private theorem Alike.walls (h : fan.Alike p q) : (p.a = 0 ↔ q.a = 0) ∧ (p.b = 0 ↔ q.b = 0) := by
  have ha := h.forms ⟨1, 0⟩ (by simp [Fan.forms])
  have hb := h.forms ⟨0, 1⟩ (by simp [Fan.forms])
  grind [Clamped, Form.at, stride]

theorem Alike.has (h : fan.Alike p q) (block : Block) : p.Has block ↔ q.Has block := by
  cases block <;> simp [Point.Has, h.walls]

theorem Alike.facing (h : fan.Alike p q) (face : Face) : p.facing face = q.facing face := by
  cases face <;> simp [Point.facing, h.walls]

private theorem coefficients_le {f : Form} (mem : f ∈ fan.forms) :
    f.α.natAbs ≤ fan.stride ∧ f.β.natAbs ≤ fan.stride := by
  simp only [forms, List.mem_cons, List.mem_flatMap, List.mem_map, List.mem_filter,
    List.mem_range'_1] at mem
  rcases mem with rfl | rfl | ⟨p, _, q, _, rfl⟩ <;> simp [stride] <;> omega

private theorem pred_mod {x y m : Nat} (h : x % m = y % m) (zero : x = 0 ↔ y = 0) :
    (x - 1) % m = (y - 1) % m := by
  match x, y, m with
  | 0, _, _ => rw [zero.1 rfl]
  | _, 0, _ => rw [zero.2 rfl]
  | _, _, 0 => simp only [Nat.mod_zero] at h; rw [h]
  | x + 1, y + 1, m + 1 =>
    have := Nat.add_mod_eq_add_mod_right m h
    rwa [Nat.add_right_comm x, Nat.add_right_comm y, Nat.add_assoc, Nat.add_assoc,
      Nat.add_mod_right, Nat.add_mod_right] at this

/-- Lemma 4, second half: the neighbours of points that are alike share a cell. The face `X` stands
for the points themselves. -/
theorem Alike.beyond (h : fan.Alike p q) (face : Face) :
    fan.cell (p.beyond face) = fan.cell (q.beyond face) := by
  have ⟨wall_a, wall_b⟩ := h.walls
  simp only [cell, List.cons.injEq, Int.natCast_inj, List.map_inj_left]
  refine ⟨?_, ?_, fun f mem => ?_⟩
  · cases face <;> first | exact h.a | exact pred_mod h.a wall_a | exact Nat.add_mod_eq_add_mod_right 1 h.a
  · cases face <;> first | exact h.b | exact pred_mod h.b wall_b | exact Nat.add_mod_eq_add_mod_right 1 h.b
  have ⟨d, small, hp, hq⟩ : ∃ d : Int, d.natAbs ≤ fan.stride ∧
      f.at (p.beyond face) = f.at p + d ∧ f.at (q.beyond face) = f.at q + d := by
    have := coefficients_le mem
    obtain ⟨a, b⟩ := p; obtain ⟨a', b'⟩ := q
    cases face <;> simp only [Point.beyond, Form.at]
    case E => exact ⟨f.α, by grind⟩
    case N => exact ⟨f.β, by grind⟩
    case W => exact ⟨if a = 0 then 0 else -f.α, by cases a <;> cases a' <;> simp at wall_a ⊢ <;> grind⟩
    case S => exact ⟨if b = 0 then 0 else -f.β, by cases b <;> cases b' <;> simp at wall_b ⊢ <;> grind⟩
    all_goals exact ⟨0, by simp⟩
  have := h.forms f mem
  unfold Clamped at this
  omega

end Fan
