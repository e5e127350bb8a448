package io.tallyboard.core.window.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type             | "type":"hopping"
            size             | "type":"tumbling"
            size             | "type":"tumbling","size":"0s"
            size             | "type":"tumbling","size":60
            size             | "type":"tumbling","size":"P1M"
            size             | "type":"tumbling","size":"9999999999999d"
            slide            | "type":"tumbling","size":"1m","slide":"1s"
            slide            | "type":"sliding","size":"1d","slide":"1s"
            slide            | "type":"sliding","size":"3m","slide":"2m","zone":"UTC"
            zone             | "type":"tumbling","size":"1d","zone":"Mars"
            groupby          | "type":"tumbling","size":"1d","groupby":"category"
            top              | "type":"tumbling","size":"1d","top":3
            gap_field        | "type":"session","gap":"1m","gap_field":"gap_ms"
            count            | "type":"count","count":1.5
            count_slide      | "type":"count","count":100000,"count_slide":1
            measure          | "type":"count","count":1,"measure":"user_id"
            filter           | "type":"count","count":1,"filter":{"amount":{"over":1}}
            filter           | "type":"count","count":1,"filter":{"type":"click"}
            pinned           | "type":"count","count":1,"group_by":"user_id","pinned":true
            allowed_lateness | "type":"session","gap":"1m","allowed_lateness":"-1s"
            """)
    void aWrongKeyIsNamed(String key, String keys) {
        assertThatThrownBy(() -> parse(keys)).isInstanceOf(InvalidField.class).hasMessageStartingWith(key + ": ");
    }

    @Test
    void aClusterRefusesWhatNeedsOneOrderOfEvents() throws IOException {
        assertThatThrownBy(parse("\"type\":\"count\",\"count\":2")::checkFitsShards)
                .hasMessageStartingWith("type");
        assertThatThrownBy(parse("\"type\":\"session\",\"gap\":\"1m\"")::checkFitsShards)
                .hasMessageStartingWith("group_by");
        parse("\"type\":\"session\",\"gap\":\"1m\",\"group_by\":\"user_id\"").checkFitsShards();
    }

    @Test
    void pinningOrRankingChangesNothingThatIsCounted() throws IOException {
        Definition plain = parse("\"type\":\"tumbling\",\"size\":\"1h\",\"group_by\":\"region\"");

        assertThat(plain.countsLike(parse(
                        "\"type\":\"tumbling\",\"size\":\"PT1H\",\"group_by\":\"region\",\"top\":3,\"pinned\":true")))
                .isTrue();
        assertThat(plain.countsLike(parse("\"type\":\"tumbling\",\"size\":\"1h\"")))
                .isFalse();
    }

    private static Definition parse(String keys) throws IOException {
        return Definition.parse(Json.MAPPER.readTree("{" + keys + "}"));
    }
}
