import { Icon } from "../../shared/Icon";
import { format } from "../../shared/preferences";
import type { Alert } from "../feed/dashboard";
import { type Frame, link, refusal } from "../feed/feed";
import { statusOf } from "../feed/status";
import { words } from "../words";
import { travelTo } from "./travel";

/** The one thing that the room should know, in the top bar so that nothing below it moves. */
export function Notices({ frame }: { frame: Frame }) {
  return (
    <div class="notices" role="status">
      <MostUrgent frame={frame} />
    </div>
  );
}

function MostUrgent({ frame: { dashboard, live } }: { frame: Frame }) {
  const status = statusOf(link.value, live, dashboard);
  const t = words.value;
  const f = format.value;

  if (refusal.value !== null) return <Notice tone="bad" title={t.timeTravel} detail={refusal.value} />;
  if (status === "stale" || status === "disconnected") {
    const lost = link.value === "refused" ? t.socketRefused(location.origin) : t.lastUpdate(f.moment(dashboard.at));
    const detail = link.value === "open" ? (dashboard.status.reason ?? "") : lost;
    return <Notice tone="bad" title={t.terms[status][0]} detail={detail} />;
  }

  const alert = dashboard.alerts?.find(({ kind }) => kind === "stopped") ?? dashboard.alerts?.[0];
  if (alert) return <AlertNotice alert={alert} />;

  const latestDay = dashboard.latest_day;
  if (!live || latestDay === null || latestDay >= dashboard.day) return null;
  return (
    <p class="notice">
      {t.nothingToday}
      <button type="button" class="button primary" onClick={() => travelTo(latestDay, dashboard.zone)}>
        {t.openDay(f.day(latestDay, "medium"))}
      </button>
    </p>
  );
}

function AlertNotice({ alert: { kind, observed, expected, minutes, since } }: { alert: Alert }) {
  const t = words.value;
  const f = format.value;
  const detail = t.alertDetail(f.count(observed), f.count(expected), minutes, f.clock(since));
  return <Notice tone={kind === "surge" ? "good" : "bad"} title={t.alerts[kind]} detail={detail} />;
}

function Notice({ tone, title, detail }: { tone: "good" | "bad"; title: string; detail: string }) {
  return (
    <p class={`notice ${tone}`}>
      <Icon name="alert" />
      <strong>{title}</strong> <span>{detail}</span>
    </p>
  );
}
