import { effect, signal } from "@preact/signals";
import { hideAmounts } from "../../shared/preferences";

/** What the viewer has asked to see. The address bar mirrors it, so a link or a reload shows the same. */

const query = new URLSearchParams(location.search);

/** The instant to show, or null for now. A `+` typed into an address arrives as a space. */
export const at = signal(query.get("at")?.replace(/(T\S+) /, "$1+") || null);
export const category = signal(query.get("category") || null);

export function toggleCategory(name: string): void {
  category.value = category.value === name ? null : name;
}

export function linkToView(): string {
  const url = new URL(location.href);
  const wanted = { at: at.value, category: category.value, amounts: hideAmounts.value ? "hidden" : null };
  for (const [name, value] of Object.entries(wanted)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  url.search = url.search.replaceAll("%3A", ":");
  return url.href;
}

/** Browsers refuse a page that rewrites its address as fast as a slider moves. */
const SETTLE_MS = 300;

effect(() => {
  const link = linkToView();
  const timer = setTimeout(() => history.replaceState(null, "", link), SETTLE_MS);
  return () => clearTimeout(timer);
});
