import type { Code, Shape } from "./types";

/** The slot that each wheel shows. */
export function slotsAt({ wheels }: Shape, code: Code): number[] {
  let stride = wheels.reduce((size, { slots }) => size * slots, 1);
  return wheels.map(({ slots }) => Math.floor(code / (stride /= slots)) % slots);
}

export function codeAt({ wheels }: Shape, shown: number[]): Code {
  return wheels.reduce((code, { slots }, wheel) => code * slots + (shown[wheel] ?? 0), 0);
}

/**
 * If each wheel has a move of its own, as a chest's plates and a grid's lights do, the step that
 * it takes in that move. Such a lock is worked, and described, at its wheels.
 */
export function ownSteps({ wheels, moves }: Shape): number[] | null {
  const steps = moves.map((terms, own) => terms.find(({ wheel }) => wheel === own)?.step ?? 0);
  return moves.length === wheels.length && !steps.includes(0) ? steps : null;
}

/** Whether every wheel is only on or off. */
export function isLights({ wheels }: Shape): boolean {
  return wheels.every(({ slots, isSlider }) => slots === 2 && !isSlider);
}
