import { translator } from "../dom.js";

export const t = translator("teacher");
