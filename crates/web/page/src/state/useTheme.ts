import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "./storage";

export type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function preferred(): Theme {
  const chosen = recall("localStorage", "theme");
  if (chosen === "light" || chosen === "dark") return chosen;
  return prefersDark.matches ? "dark" : "light";
}

/** The system's theme until the user chooses, and a function that flips it. */
export function useTheme(): [Theme, () => void] {
  const [theme, setTheme] = useState(preferred);
  useLayoutEffect(() => {
    prefersDark.onchange = () => setTheme(preferred());
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const flip = (): void => {
    const other = theme === "dark" ? "light" : "dark";
    remember("localStorage", "theme", other);
    setTheme(other);
  };
  return [theme, flip];
}
