import { useEffect } from "preact/hooks";
import { Waiting } from "../shared/Gate";
import { StatusLine } from "./bars/StatusLine";
import { BackToLive, TimeTravel } from "./bars/TimeTravel";
import { TopBar } from "./bars/TopBar";
import { startHistory } from "./days/history";
import { type Frame, frame, link, refusal, startFeed } from "./feed/feed";
import { statusOf } from "./feed/status";
import { at } from "./feed/view";
import { Definition } from "./figures/Term";
import { Audience } from "./panels/Audience";
import { FirstOrder } from "./panels/FirstOrder";
import { Hero } from "./panels/Hero";
import { Minutes } from "./panels/Minutes";
import { Pinned, usePinnedWindows } from "./panels/Pinned";
import { Ranking } from "./panels/Ranking";
import { Shares } from "./panels/Shares";
import { Totals } from "./panels/Totals";
import { words } from "./words";

export function Wall() {
  useEffect(startFeed, []);
  useEffect(startHistory, []);

  const shown = frame.value;
  if (shown === null) return <NothingYet />;
  const { dashboard } = shown;
  const status = statusOf(link.value, shown.live, dashboard);
  return (
    <div class="wall" data-status={status}>
      <TopBar frame={shown} />
      {at.value !== null && <TimeTravel dashboard={dashboard} />}
      {dashboard.first_day === null ? <FirstOrder /> : <Panels frame={shown} />}
      <StatusLine dashboard={dashboard} status={status} />
      <Definition />
    </div>
  );
}

function Panels({ frame }: { frame: Frame }) {
  const { dashboard } = frame;
  const pinned = usePinnedWindows();
  return (
    <main class="panels">
      <div class="lead">
        <Hero dashboard={dashboard} />
        {/* Pinned windows show their newest results, which would mislead beside a past minute. */}
        {frame.live && pinned.length > 0 && <Pinned windows={pinned} categories={frame.palette} />}
      </div>
      <Totals today={dashboard.today} />
      <div class="details">
        <Minutes frame={frame} />
        <Shares frame={frame} />
        <Audience dashboard={dashboard} />
      </div>
      <div class="rankings">
        <Ranking name="top_categories" frame={frame} />
        <Ranking name="top_products" frame={frame} />
      </div>
    </main>
  );
}

function NothingYet() {
  const failure = link.value === "refused" ? words.value.socketRefused(location.origin) : refusal.value;
  if (failure === null) return <Waiting />;
  return (
    <Waiting>
      <p class="failure" role="alert">
        {failure}
      </p>
      {at.value !== null && <BackToLive />}
    </Waiting>
  );
}
