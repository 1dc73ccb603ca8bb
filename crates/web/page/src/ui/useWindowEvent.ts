import { useLayoutEffect } from "preact/hooks";

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name, listener]);
}

/** Whether an event is meant for a text field, which has its own paste. */
export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number]");
}
