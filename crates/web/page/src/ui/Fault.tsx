import type { JSX } from "preact";
import { Icon } from "./Icon";

/** What is wrong with the field above. */
export function Fault({
  id,
  message,
}: {
  id?: string;
  message?: string | null;
}): JSX.Element | null {
  if (!message) return null;
  return (
    <p class="fault" id={id} role="alert">
      <Icon name="warning" />
      <span>{message}</span>
    </p>
  );
}
