import { translated } from "../../shared/preferences";
import { en } from "./en";
import { zh } from "./zh";

export type { TermName } from "./en";

export const words = translated(en, zh);
