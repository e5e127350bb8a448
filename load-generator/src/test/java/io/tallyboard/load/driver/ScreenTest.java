package io.tallyboard.load.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ScreenTest {
    @Test
    void countsOnlyNewOrdersAcrossMidnightAndFreshSnapshots() throws IOException {
        Screen screen = new Screen();

        assertThat(screen.show("""
                {"type":"snapshot","dashboard":{"minutes":[{"start":"23:58","orders":7},{"start":"23:59","orders":5}]}}
                """)).isZero();
        assertThat(screen.show("""
                {"type":"patch","patch":[{"op":"remove","path":"/minutes/0"},
                  {"op":"replace","path":"/minutes/0/orders","value":6},
                  {"op":"add","path":"/minutes/1","value":{"start":"00:00","orders":2}}]}
                """)).isEqualTo(3);
        assertThat(screen.show("""
                {"type":"snapshot","dashboard":{"minutes":[{"start":"23:59","orders":7},{"start":"00:00","orders":4}]}}
                """)).isEqualTo(6);
    }
}
