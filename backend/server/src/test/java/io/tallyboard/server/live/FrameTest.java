package io.tallyboard.server.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.zjsonpatch.JsonPatch;
import io.tallyboard.core.json.Json;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrameTest {
    @Test
    void eachPatchTurnsOneFrameIntoTheNext() {
        Random random = new Random(1);
        Frame before = new Frame(randomDashboard(random), null);
        for (int step = 0; step < 3_000; step++) {
            Frame frame = new Frame(randomDashboard(random), before);

            JsonNode patch = parse(frame.messageAfter(before.number, 2)).get("patch");

            assertThat(JsonPatch.apply(patch, before.dashboard))
                    .as("step %d", step)
                    .isEqualTo(frame.dashboard);
            before = frame;
        }
    }

    @Test
    void aViewerWhoMissedAFrameGetsASnapshot() {
        Random random = new Random(2);
        Frame first = new Frame(randomDashboard(random), null);
        Frame third = new Frame(randomDashboard(random), new Frame(randomDashboard(random), first));

        assertThat(parse(third.messageAfter(first.number, 2)).get("dashboard")).isEqualTo(third.dashboard);
    }

    /** Few distinct values, so that rows repeat, move and vanish. */
    private static ObjectNode randomDashboard(Random random) {
        ObjectNode dashboard = Json.MAPPER.createObjectNode().put("target", random.nextBoolean() ? null : "1");
        for (String list : new String[] {"minutes", "top_products"}) {
            ArrayNode rows = dashboard.putArray(list);
            for (int row = random.nextInt(7); row > 0; row--) {
                rows.addObject().put("name", "n" + random.nextInt(4)).put("sales", "" + random.nextInt(3));
            }
        }
        return dashboard;
    }

    private static JsonNode parse(String message) {
        return Json.read(message.getBytes(UTF_8), JsonNode.class);
    }
}
