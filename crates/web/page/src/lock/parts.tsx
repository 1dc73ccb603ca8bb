// The two ways in which a wheel is drawn.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Wheel } from "../engine";
import { modulo, range } from "../numbers";
import { Icon, IconButton } from "../ui/Icon";

/** More notches than this would run together. */
const MOST_NOTCHES = 24;

export interface Part extends Wheel {
  letter: string;
  slot: number;
  /** Its slot in the target. */
  wanted?: number;
  /** Whether it moves with the wheel that is pointed at. */
  isLinked: boolean;
  hasControls: boolean;
  up?: () => void;
  down?: () => void;
  point: (isOn: boolean) => void;
}

function pointing({ point, isLinked }: Part) {
  return {
    "data-linked": isLinked,
    onPointerEnter: () => point(true),
    onPointerLeave: () => point(false),
    onFocusIn: () => point(true),
    onFocusOut: () => point(false),
  };
}

function reading(kind: string, { letter, slot, wanted }: Part): string {
  return `${kind} ${letter} at ${slot}${wanted === undefined ? "" : `, target ${wanted}`}`;
}

export function Drum(part: Part): JSX.Element {
  const { letter, slot, slots, wanted, hasControls, up, down } = part;
  // Counts on past the last slot, so that the drum rolls the short way round.
  const rolled = useRef(slot);
  const half = Math.floor(slots / 2);
  rolled.current += modulo(slot - rolled.current + half, slots) - half;
  return (
    <div class="drum" {...pointing(part)}>
      <span class="letter">{letter}</span>
      {hasControls && <IconButton class="nudge" icon="up" label={`${letter} up`} onClick={up} />}
      <div
        class="window"
        role="img"
        aria-label={reading("Wheel", part)}
        style={{ "--digits": String(slots - 1).length }}
      >
        <div class="barrel" style={{ "--at": rolled.current }}>
          {range(rolled.current - 3, rolled.current + 3).map((face) => (
            <span key={face} style={{ "--at": face }}>
              {modulo(face, slots)}
            </span>
          ))}
        </div>
      </div>
      {hasControls && (
        <IconButton class="nudge" icon="down" label={`${letter} down`} onClick={down} />
      )}
      <span
        class="wanted"
        data-met={slot === wanted}
        aria-hidden="true"
        title="Its slot in the target"
      >
        {slot === wanted ? <Icon name="tick" /> : wanted !== undefined && `to ${wanted}`}
      </span>
    </div>
  );
}

export function Slider(part: Part): JSX.Element {
  const { letter, slot, slots, wanted, hasControls, up, down } = part;
  const place = (at: number) => ({ "--along": at / (slots - 1) });
  return (
    <div class="slider" {...pointing(part)}>
      <span class="letter">{letter}</span>
      {hasControls && (
        <IconButton class="nudge" icon="left" label={`${letter} left`} onClick={down} />
      )}
      <div class="track" role="img" aria-label={reading("Slider", part)}>
        {slots <= MOST_NOTCHES &&
          range(0, slots - 1).map((at) => <i key={at} class="notch" style={place(at)} />)}
        {wanted !== undefined && <i class="socket" style={place(wanted)} />}
        <span class="knob" data-met={slot === wanted} style={place(slot)}>
          {slot}
        </span>
      </div>
      {hasControls && (
        <IconButton class="nudge" icon="right" label={`${letter} right`} onClick={up} />
      )}
    </div>
  );
}
