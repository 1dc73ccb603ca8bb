import { useRef } from "preact/hooks";

/** A number that changes whenever `value` is another object, to serve as a key. */
export function useIdentity(value: object): number {
  const last = useRef({ value, number: 0 });
  if (last.current.value !== value) last.current = { value, number: last.current.number + 1 };
  return last.current.number;
}
