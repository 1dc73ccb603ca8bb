// What each control does to a lock's shape. The library checks the outcome.

import { ownSteps } from "../engine/codes";
import type { Shape, Wheel } from "../engine/types";
import { clamp } from "../numbers";

/** Drops the terms of wheels that are gone, and shortens steps that no longer fit. */
function fitted(shape: Shape): Shape {
  const moves = shape.moves.map((terms) =>
    terms.flatMap(({ wheel, step }) => {
      const slots = shape.wheels[wheel]?.slots;
      return slots === undefined ? [] : { wheel, step: clamp(step, 1 - slots, slots - 1) };
    }),
  );
  const kept = moves.filter((terms) => terms.length > 0);
  return { ...shape, moves: kept.length > 0 ? kept : [[{ wheel: 0, step: 1 }]] };
}

/** Another wheel like the last, with a move of its own. */
export function withWheel(shape: Shape): Shape {
  const { wheels, moves } = shape;
  return {
    ...shape,
    wheels: [...wheels, ...wheels.slice(-1)],
    moves: [...moves, [{ wheel: wheels.length, step: 1 }]],
  };
}

export function withoutWheel(shape: Shape): Shape {
  const moves = ownSteps(shape) ? shape.moves.slice(0, -1) : shape.moves;
  return fitted({ ...shape, wheels: shape.wheels.slice(0, -1), moves });
}

/** Changes one wheel, or all of them. */
export function withKind(shape: Shape, kind: Partial<Wheel>, only?: number): Shape {
  const wheels = shape.wheels.map((wheel, at) =>
    (only ?? at) === at ? { ...wheel, ...kind } : wheel,
  );
  return fitted({ ...shape, wheels });
}

/** Gives a wheel this step in a move. Zero takes it out. */
export function withStep(shape: Shape, move: number, wheel: number, step: number): Shape {
  const terms = shape.moves[move] ?? [];
  const all = terms.some((term) => term.wheel === wheel) ? terms : [...terms, { wheel, step }];
  const changed = all.map((term) => (term.wheel === wheel ? { wheel, step } : term));
  return {
    ...shape,
    moves: shape.moves.with(
      move,
      changed.filter((term) => term.step !== 0),
    ),
  };
}

export function withMove(shape: Shape): Shape {
  return { ...shape, moves: [...shape.moves, [{ wheel: 0, step: 1 }]] };
}

export function withoutMove(shape: Shape, move: number): Shape {
  return { ...shape, moves: shape.moves.toSpliced(move, 1) };
}
