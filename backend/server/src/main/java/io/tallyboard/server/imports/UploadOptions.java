package io.tallyboard.server.imports;

import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An upload's query, which has the file options of the command line. An empty value is as good as none. */
public class UploadOptions {
    @QueryParam("dry_run")
    @Nullable
    String dryRun;

    @QueryParam("map")
    List<String> map = List.of();

    @QueryParam("where")
    List<String> where = List.of();

    @QueryParam("keep")
    List<String> keep = List.of();

    @QueryParam("zone")
    @Nullable
    String zone;

    @QueryParam("currency")
    @Nullable
    String currency;

    @QueryParam("date_order")
    @Nullable
    String dateOrder;

    @QueryParam("decimal")
    @Nullable
    String decimal;

    @QueryParam("encoding")
    @Nullable
    String encoding;

    @QueryParam("sheet")
    @Nullable
    String sheet;

    /** Strict, because a misspelt "true" would store the file. */
    boolean isDryRun() {
        if (dryRun != null && !dryRun.matches("true|false")) {
            throw Problem.invalid("dry_run", "must be true or false");
        }
        return "true".equals(dryRun);
    }

    FileOptions fileOptions() {
        FileOptions options = new FileOptions();
        given(map).forEach(options::map);
        given(where).forEach(options::where);
        given(keep).forEach(options::keep);
        return options.zone(zone)
                .currency(currency)
                .dateOrder(dateOrder)
                .decimal(decimal)
                .encoding(encoding)
                .sheet(sheet);
    }

    private static Stream<String> given(List<String> values) {
        return values.stream().filter(value -> !value.isBlank());
    }
}
