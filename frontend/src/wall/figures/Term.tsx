import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type TermName, words } from "../words";

const DEFINITION_ID = "definition";
const MARGIN_PX = 8;

const explained = signal<{ name: TermName; anchor: HTMLElement } | null>(null);

function dismiss() {
  explained.value = null;
}

/** A figure's name. Hovering, focusing or tapping it shows the definition. */
export function Term({ name }: { name: TermName }) {
  const explain = (event: Event) => {
    explained.value = { name, anchor: event.currentTarget as HTMLElement };
  };
  useEffect(() => () => void (explained.value?.name === name && dismiss()), [name]);
  return (
    <button
      type="button"
      class="term"
      aria-describedby={explained.value?.name === name ? DEFINITION_ID : undefined}
      onMouseEnter={explain}
      onFocus={explain}
      onClick={explain}
      onMouseLeave={dismiss}
      onBlur={dismiss}
    >
      {words.value.terms[name][0]}
    </button>
  );
}

/** The one box that shows definitions. It lives outside the panels, which would clip it. */
export function Definition() {
  const box = useRef<HTMLParagraphElement>(null);
  const shown = explained.value;

  useLayoutEffect(() => {
    if (!shown) return;
    const follow = () => box.current && placeBeside(box.current, shown.anchor);
    const dismissOnEscape = (event: KeyboardEvent) => event.key === "Escape" && dismiss();
    const listening = new AbortController();
    addEventListener("scroll", follow, { signal: listening.signal });
    addEventListener("keydown", dismissOnEscape, { signal: listening.signal });
    follow();
    return () => listening.abort();
  }, [shown]);

  if (!shown) return null;
  return (
    <p ref={box} id={DEFINITION_ID} class="definition" role="tooltip">
      {words.value.terms[shown.name][1]}
    </p>
  );
}

function placeBeside(box: HTMLElement, anchor: HTMLElement) {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + box.offsetHeight + 2 * MARGIN_PX < innerHeight;
  box.style.left = `${Math.min(left, document.documentElement.clientWidth - box.offsetWidth - MARGIN_PX)}px`;
  box.style.top = `${fitsBelow ? bottom + MARGIN_PX : top - box.offsetHeight - MARGIN_PX}px`;
}
