import { browserZone } from "./calendar";
import { decimalsOf, type Money, toDecimal } from "./money";

export interface FormatSettings {
  readonly locale: string;
  readonly zone: string;
  readonly currency: string;
  readonly hideAmounts: boolean;
}

type Instant = string | number;

const HIDDEN = "•••••";

/** Writes every number and time on a page: in the viewer's language, but the shop's zone and currency. */
export class Format {
  // Making an Intl formatter costs far more than using one.
  private readonly numbers = new Map<string, Intl.NumberFormat>();
  private readonly dates = new Map<string, Intl.DateTimeFormat>();
  private readonly currencyDecimals: number;

  constructor(readonly settings: FormatSettings) {
    this.currencyDecimals = this.currency({}).resolvedOptions().maximumFractionDigits ?? 2;
  }

  /** The currency's usual decimals, or more where the amount has more. */
  decimalsFor(amount: Money): number {
    return Math.max(this.currencyDecimals, decimalsOf(amount));
  }

  money(amount: Money, decimals = this.decimalsFor(amount)): string {
    return this.moneyParts(amount, decimals)
      .map((part) => part.value)
      .join("");
  }

  moneyParts(amount: Money, decimals: number): Intl.NumberFormatPart[] {
    if (this.settings.hideAmounts) return [{ type: "integer", value: HIDDEN }];
    const format = this.currency({ minimumFractionDigits: decimals, maximumFractionDigits: decimals });
    return format.formatToParts(toDecimal(amount));
  }

  /** For averages, whose further decimals mean nothing. */
  roundedMoney(amount: Money): string {
    return this.money(amount, this.currencyDecimals);
  }

  /** $1.23M, or ¥123万: for axes and estimates. */
  shortMoney(amount: Money): string {
    if (this.settings.hideAmounts) return HIDDEN;
    return this.currency({ notation: "compact", maximumSignificantDigits: 3 }).format(toDecimal(amount));
  }

  count(value: number | bigint, decimals = 0): string {
    return this.number({ maximumFractionDigits: decimals }).format(value);
  }

  shortCount(value: number): string {
    return this.number({ notation: "compact", maximumSignificantDigits: 3 }).format(value);
  }

  percent(ratio: number): string {
    const decimals = Math.abs(ratio) < 1 ? 1 : 0;
    const options = { style: "percent", minimumFractionDigits: decimals, maximumFractionDigits: decimals } as const;
    return this.number(options).format(ratio);
  }

  /** 96 seconds is 1:36. */
  duration(seconds: number): string {
    const whole = Math.round(seconds);
    return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  }

  clock(instant: Instant): string {
    return this.date({ timeStyle: "short" }).format(new Date(instant));
  }

  clockWithSeconds(instant: Instant): string {
    return this.date({ timeStyle: "medium" }).format(new Date(instant));
  }

  dayAndClock(instant: Instant): string {
    return this.date({ month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" }).format(new Date(instant));
  }

  /** The shop's date at an instant. */
  dayOf(instant: Instant): string {
    return this.date({ dateStyle: "medium" }).format(new Date(instant));
  }

  moment(instant: Instant): string {
    return this.date({ dateStyle: "medium", timeStyle: "medium" }).format(new Date(instant));
  }

  /** A `YYYY-MM-DD` is already the shop's date, so it must not be moved into any zone. */
  day(day: string, dateStyle: "full" | "medium" = "full"): string {
    return this.date({ dateStyle, timeZone: "UTC" }).format(new Date(day));
  }

  private currency(options: Intl.NumberFormatOptions): Intl.NumberFormat {
    const { currency } = this.settings;
    return this.number({ style: "currency", currency, currencyDisplay: "narrowSymbol", ...options });
  }

  private number(options: Intl.NumberFormatOptions): Intl.NumberFormat {
    return cached(this.numbers, options, () => new Intl.NumberFormat(this.settings.locale, options));
  }

  private date(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
    const { locale, zone } = this.settings;
    const make = () => new Intl.DateTimeFormat(locale, { timeZone: browserZone(zone), hourCycle: "h23", ...options });
    return cached(this.dates, options, make);
  }
}

function cached<T>(cache: Map<string, T>, options: object, make: () => T): T {
  const key = JSON.stringify(options);
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
