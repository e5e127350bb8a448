import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Brand } from "../../shared/Brand";
import { minuteInstant } from "../../shared/calendar";
import { Icon, IconButton } from "../../shared/Icon";
import { format, hideAmounts } from "../../shared/preferences";
import { Switches } from "../../shared/Switches";
import { role } from "../../shared/session";
import type { Frame } from "../feed/feed";
import { at } from "../feed/view";
import { words } from "../words";
import { Notices } from "./Notices";

export function TopBar({ frame }: { frame: Frame }) {
  const { dashboard, live } = frame;
  const f = format.value;
  const t = words.value;

  function toggleTimeTravel() {
    at.value = at.value === null ? minuteInstant(Date.parse(dashboard.at)) : null;
  }

  function toggleAmounts() {
    hideAmounts.value = !hideAmounts.value;
  }

  return (
    <header class="top-bar">
      <Brand />
      <p class="when">
        <span data-figure="day">{f.day(dashboard.day)}</span>
        <b data-figure="clock">{live ? f.clockWithSeconds(dashboard.at) : f.clock(dashboard.at)}</b>
      </p>
      <Notices frame={frame} />
      <div class="controls">
        <IconButton icon="clock" label={t.timeTravel} pressed={at.value !== null} onClick={toggleTimeTravel} />
        <IconButton
          icon={hideAmounts.value ? "eyeShut" : "eye"}
          label={t.hideAmounts}
          pressed={hideAmounts.value}
          onClick={toggleAmounts}
        />
        <Switches />
        {document.fullscreenEnabled && <FullScreen />}
        {role.value === "admin" && (
          <a class="icon-button" href="admin/" aria-label={t.admin} title={t.admin}>
            <Icon name="sliders" />
          </a>
        )}
      </div>
    </header>
  );
}

function FullScreen() {
  const on = useSignal(document.fullscreenElement !== null);

  useEffect(() => {
    const update = () => {
      on.value = document.fullscreenElement !== null;
    };
    document.addEventListener("fullscreenchange", update);
    return () => document.removeEventListener("fullscreenchange", update);
  }, []);

  const toggle = () => (on.value ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return <IconButton icon="expand" label={words.value.fullScreen} pressed={on.value} onClick={toggle} />;
}
