import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { Format } from "./format";

const query = new URLSearchParams(location.search);

/** A choice between two values. The link outranks the viewer's last choice, which outranks the browser's. */
function preference<T extends string>(name: string, usual: T, other: T, browserWantsOther: boolean) {
  const key = `tallyboard.${name}`;
  const chosen = query.get(name) ?? localStorage.getItem(key);
  const current = signal<T>(chosen === other || (chosen !== usual && browserWantsOther) ? other : usual);
  function toggle() {
    current.value = current.value === usual ? other : usual;
    localStorage.setItem(key, current.value);
  }
  return [current as ReadonlySignal<T>, toggle] as const;
}

const firstKnownLanguage = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";
const browserIsChinese = firstKnownLanguage.startsWith("zh");
const browserIsLight = matchMedia("(prefers-color-scheme: light)").matches;

export const [theme, toggleTheme] = preference("theme", "dark", "light", browserIsLight);
export const [language, toggleLanguage] = preference("lang", "en", "zh", browserIsChinese);
export const hideAmounts = signal(query.get("amounts") === "hidden");

const zone = signal("UTC");
const currency = signal("USD");

export function setShop(shop: { zone: string; currency: string }): void {
  zone.value = shop.zone;
  currency.value = shop.currency;
}

const locale = computed(() => {
  if (language.value === "zh") return "zh-CN";
  return browserIsChinese ? "en" : firstKnownLanguage;
});

export const format = computed(
  () =>
    new Format({ locale: locale.value, zone: zone.value, currency: currency.value, hideAmounts: hideAmounts.value }),
);

/** The one of two vocabularies that is in the viewer's language. */
export function translated<T>(en: T, zh: NoInfer<T>): ReadonlySignal<T> {
  return computed(() => (language.value === "zh" ? zh : en));
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function motionAllowed(): boolean {
  return !reducedMotion.matches;
}

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = locale.value;
});
