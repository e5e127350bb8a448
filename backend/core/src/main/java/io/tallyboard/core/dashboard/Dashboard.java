package io.tallyboard.core.dashboard;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.tallyboard.core.shard.IntakeCounts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wall's figures as users get them. Money is a decimal string. */
public record Dashboard(
        Instant at,
        LocalDate day,
        String zone,
        String currency,
        Today today,
        List<Minute> minutes,
        List<Sales> topCategories,
        List<Sales> topProducts,
        List<Share> categoryShares,
        Sessions sessions,
        IntakeCounts intake,
        @Nullable LocalDate firstDay,
        @Nullable LocalDate latestDay,
        @Nullable Instant lastOrderAt) {

    public record Today(
            String gmv, long orders, long buyers, long visitors, String averageOrder, String refunds, String net) {}

    public record Minute(
            Instant start,
            String sales,
            long orders,
            @JsonProperty("sales_5m") String sales5m,
            @JsonProperty("sales_10m") String sales10m,
            @JsonProperty("sales_20m") String sales20m,
            @JsonProperty("sales_60m") String sales60m,
            @JsonProperty("visitors_5m") long visitors5m,
            String state) {}

    public record Sales(String name, String sales) {}

    public record Share(
            String name,
            String sales,
            BigDecimal share,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean rest) {}

    public record Sessions(long count, long active, double meanSeconds, double meanEvents) {}
}
