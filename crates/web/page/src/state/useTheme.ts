import { useLayoutEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const preferred = (): Theme => (prefersDark.matches ? "dark" : "light");

/** The system's theme, and a function that flips it for this visit. */
export function useTheme(): [Theme, () => void] {
  const [theme, setTheme] = useState(preferred);
  useLayoutEffect(() => {
    prefersDark.onchange = () => setTheme(preferred());
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, () => setTheme(theme === "dark" ? "light" : "dark")];
}
