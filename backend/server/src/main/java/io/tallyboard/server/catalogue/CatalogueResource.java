package io.tallyboard.server.catalogue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.common.annotation.Blocking;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import io.tallyboard.server.web.Upload;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** The categories of products that are sold without one. */
@Path("/api/catalogue")
@Produces(MediaType.APPLICATION_JSON)
public class CatalogueResource {
    private static final Upload.Limit LIMIT = new Upload.Limit(
            256 << 20, "The file is over 256 MB. Gzip it, or leave out the columns that are not read.");

    public record Listing(String product, String category) {}

    public record Stored(int products) {}

    private final StoredCatalogue catalogue;
    private final Room room;

    CatalogueResource(StoredCatalogue catalogue, Room room) {
        this.room = room;
        this.catalogue = catalogue;
    }

    @GET
    @Operation(summary = "Each product with its category")
    public List<Listing> list() {
        return catalogue.get().categoryByProduct().entrySet().stream()
                .map(entry -> new Listing(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(Listing::product))
                .toList();
    }

    @PUT
    @Blocking
    @Operation(
            summary = "Replace the catalogue",
            description =
                    "The body is a list like the one that GET gives, a CSV or XLSX file with those columns, or a product export of Shopify or WooCommerce.")
    public Stored replace(
            @QueryParam("encoding") @Nullable String encoding,
            @HeaderParam("Content-Length") long declaredBytes,
            InputStream body)
            throws IOException {
        Charset charset = charsetOf(encoding);
        try (Upload upload = Upload.of(body, declaredBytes, LIMIT)) {
            if (isEmptyList(upload)) {
                catalogue.replace(Map.of());
                return new Stored(0);
            }
            InputFile file = new InputFile(upload.file(), charset);
            // What is read, and then the stored edition made of it.
            try (Room.Claim unusedClaim = room.claimToRead(file, 2 * ProductFile.MAX_HEAP_BYTES)) {
                Map<String, String> categoryByProduct = ProductFile.read(file);
                catalogue.replace(categoryByProduct);
                return new Stored(categoryByProduct.size());
            }
        } catch (FileProblem problem) {
            String detail = String.valueOf(problem.getMessage()).replace("--encoding", "?encoding=");
            throw new Problem(400, detail).with("columns", problem.columns());
        }
    }

    /** It has no columns to be read by. Any other body without them is a mistake, and must not empty the catalogue. */
    private static boolean isEmptyList(Upload upload) throws IOException {
        return Files.size(upload.file()) < 100
                && Files.readString(upload.file(), ISO_8859_1).matches("\\s*\\[\\s*]\\s*");
    }

    private static Charset charsetOf(@Nullable String encoding) {
        try {
            return encoding == null ? UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw Problem.invalid(
                    "encoding",
                    "must be a name such as windows-1252, got " + InvalidField.quote(String.valueOf(encoding)));
        }
    }
}
