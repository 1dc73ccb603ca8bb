import type { JSX } from "preact";
import { counted } from "../words";
import type { Show } from "./shading";

export function Legend({
  show,
  most,
  hasWalls,
}: {
  show: Show;
  most?: number;
  hasWalls: boolean;
}): JSX.Element {
  const key = (kind: string, name: string): JSX.Element => (
    <li>
      <i class={`key ${kind}`} />
      {name}
    </li>
  );
  return (
    <ul class="legend" aria-label="Legend">
      {most !== undefined && most > 0 && (
        <li>
          0<i class="key ramp" />
          {counted(most, show === "turns" ? "turn" : "extra turn")}
        </li>
      )}
      {show === "detour" && key("direct", "no detour")}
      {key("blocked", "blocked")}
      {hasWalls && key("wall", "blocked turn")}
      {key("cut-off", "cut off")}
      {key("start", "start")}
      {key("target", "target")}
    </ul>
  );
}
