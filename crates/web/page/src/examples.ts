import wall from "../../../../data/sets/wall.txt?raw";
import type { Puzzle } from "./engine/types";

export interface Example {
  name: string;
  about: string;
  puzzle: Puzzle;
}

export const classic: Example = {
  name: "Classic",
  about: "Four wheels of ten, and five codes that jam the lock.",
  puzzle: { lock: "10^4", start: "0000", target: "0202", blocked: "0201 0101 0102 1212 2002" },
};

export const examples: Example[] = [
  classic,
  {
    name: "Wall",
    about: "Every code four turns from the start is blocked, except one.",
    puzzle: {
      lock: "10^4",
      start: "0000",
      target: "5559",
      blocked: wall.replace(/#.*/g, "").trim().replace(/\s+/g, " "),
    },
  },
  {
    name: "Chest",
    about: "Bring four plates to the middle. Some drag others with them, or against them.",
    puzzle: { lock: "7s^4:A-B+C,B+D,C-D,D", start: "6410", target: "3333", blocked: "" },
  },
  {
    name: "Lights Out",
    about: "Put every light out. Pressing one flips it and its neighbours.",
    puzzle: {
      lock: "2^9:A+B+D,B+A+C+E,C+B+F,D+A+E+G,E+B+D+F+H,F+C+E+I,G+D+H,H+E+G+I,I+F+H",
      start: "101010101",
      target: "000000000",
      blocked: "",
    },
  },
  {
    name: "Mesh",
    about: "A route through a network of 16 by 16, past failed nodes and links. Codes are in hex.",
    puzzle: {
      lock: "16s^2",
      start: "11",
      target: "dd",
      blocked:
        "40 41 42 43 44 45 46 47 48 49 4a 3a 85 86 87 88 89 8a 8b 8c 8d 8e 8f 95 a5 b5 " +
        "b9 ba bb c9 d9 e9 cb db eb ea 6c 1d d2 " +
        "4b/5b 4c/5c 74/84 73/83 c4/c5 d4/d5 9d/ad 9e/ae",
    },
  },
];
