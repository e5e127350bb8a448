import { translated } from "../../shared/preferences";
import { en } from "./en";
import { zh } from "./zh";

export const words = translated(en, zh);
