package io.tallyboard.load.demo;

import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.shop.Event;
import io.tallyboard.load.shop.Event.Activity;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.EventWriter;
import io.tallyboard.load.shop.Shop;
import io.tallyboard.load.shop.Shop.Delivery;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;

/** Plays a {@link Shop} into a server: today so far, then the days before, while the present goes on. */
public final class DemoShop {
    private static final int HISTORY_DAYS = 8;
    private static final int HISTORY_BATCH = 5_000;
    private static final long TICK_MILLIS = 100;
    private static final long MINUTE_MILLIS = 60_000;

    private final ServerApi server;
    private final Shop shop;
    private final Clock clock;
    private final EventWriter writer = new EventWriter("A-", "u");
    private final Queue<Delivery> upcoming = new PriorityQueue<>(Comparator.comparingLong(Delivery::dueMillis));
    private final long openedMillis;
    private final LocalDate openingDay;
    private final long oldestMinute;
    private final long firstScreenMinute;

    /** The first minute that is still to be played. */
    private long nextMinute;

    /** The clock's zone is the shop's. */
    public DemoShop(ServerApi server, Shop shop, Clock clock) {
        this.server = server;
        this.shop = shop;
        this.clock = clock;
        this.openedMillis = clock.millis();
        this.openingDay = LocalDate.now(clock);
        this.nextMinute = openedMillis / MINUTE_MILLIS + Shop.LONGEST_VISIT_MINUTES + 1;
        this.oldestMinute = firstMinute(openingDay.minusDays(HISTORY_DAYS));
        this.firstScreenMinute = Math.min(firstMinute(openingDay), openedMillis / MINUTE_MILLIS - 120);
    }

    /** Sends what the first screen needs: today, and just after midnight the hours that its charts reach back. */
    public void sendToday() throws IOException, InterruptedException {
        sendHistory(firstScreenMinute, nextMinute, event -> true);
    }

    /** Sets a round target a little above what today will bring, so that the race stays close. */
    public void setTarget() throws IOException, InterruptedException {
        long cents = 0;
        for (long minute = firstMinute(openingDay); minute < firstMinute(openingDay.plusDays(1)); minute++) {
            for (Delivery delivery : shop.deliveries(minute)) {
                if (!delivery.retry() && delivery.event() instanceof Order order) {
                    cents += order.cents();
                }
            }
        }
        BigDecimal target = BigDecimal.valueOf(cents, 2).round(new MathContext(2, RoundingMode.UP));
        server.put("/api/target", Map.of("default", target.toPlainString(), "days", Map.of()));
    }

    /** The wall's comparisons need only these, which are a tenth of the history. */
    public void sendEarlierSales() throws IOException, InterruptedException {
        sendHistory(oldestMinute, firstScreenMinute, event -> !(event instanceof Activity));
    }

    public void sendEarlierBrowsing() throws IOException, InterruptedException {
        sendHistory(oldestMinute, firstScreenMinute, Activity.class::isInstance);
    }

    /** Trades until the thread is interrupted. */
    public void trade() throws IOException, InterruptedException {
        while (true) {
            sendWhatIsDue();
            Thread.sleep(TICK_MILLIS);
        }
    }

    /** Goes backwards, so that what the server holds never has a gap that would look like an outage. */
    private void sendHistory(long fromMinute, long toMinute, Predicate<Event> wanted)
            throws IOException, InterruptedException {
        List<Event> past = new ArrayList<>();
        for (long minute = toMinute - 1; minute >= fromMinute; minute--) {
            for (Delivery delivery : shop.deliveries(minute)) {
                if (!wanted.test(delivery.event()) || delivery.event().timeMillis() < oldestMinute * MINUTE_MILLIS) {
                    continue;
                }
                if (delivery.dueMillis() >= openedMillis) {
                    upcoming.add(delivery);
                } else if (!delivery.retry()) {
                    past.add(delivery.event());
                }
            }
            if (past.size() >= HISTORY_BATCH || minute == fromMinute) {
                send("/api/orders?source=import", past);
                past.clear();
                sendWhatIsDue();
            }
        }
    }

    private void sendWhatIsDue() throws IOException, InterruptedException {
        long now = clock.millis();
        while (nextMinute <= now / MINUTE_MILLIS + Shop.LONGEST_VISIT_MINUTES) {
            upcoming.addAll(shop.deliveries(nextMinute++));
        }
        List<Event> due = new ArrayList<>();
        while (due.size() < HISTORY_BATCH
                && !upcoming.isEmpty()
                && upcoming.element().dueMillis() <= now) {
            due.add(upcoming.remove().event());
        }
        send("/api/orders", due);
    }

    private void send(String path, List<Event> events) throws IOException, InterruptedException {
        if (!events.isEmpty()) {
            server.post(path, writer.ndjson(events));
        }
    }

    private long firstMinute(LocalDate day) {
        return day.atStartOfDay(clock.getZone()).toEpochSecond() / 60;
    }
}
