import { parseMoney } from "../../shared/money";
import { format } from "../../shared/preferences";
import { useGlide } from "./glide";

/** An amount in full, with its currency sign and decimals set smaller. `rounded` is for averages. */
export function Amount({ value, rounded = false }: { value: string; rounded?: boolean }) {
  const target = parseMoney(value);
  const parts = format.value.moneyParts(useGlide(target), format.value.decimalsFor(rounded ? 0n : target));
  const length = parts.reduce((total, part) => total + part.value.length, 0);
  return (
    <span class="figure" style={{ "--length": length }}>
      {parts.map((part, position) => (
        <span key={position} class={part.type}>
          {part.value}
        </span>
      ))}
    </span>
  );
}

export function Count({ value }: { value: number }) {
  const text = format.value.count(useGlide(BigInt(value)));
  return (
    <span class="figure" style={{ "--length": text.length }}>
      {text}
    </span>
  );
}
