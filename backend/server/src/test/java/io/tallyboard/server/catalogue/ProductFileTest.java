package io.tallyboard.server.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProductFileTest {
    @TempDir
    private Path folder;

    @Test
    void aListIsTheSameAsJsonAndAsAFile() throws IOException {
        Map<String, String> expected = Map.of("Café", "Food");

        assertThat(read("[{\"product\":\" Cafe\u0301 \",\"category\":\"Food\"},{\"product\":\"Mug\"}]"))
                .isEqualTo(expected);
        assertThat(read("\uFEFFCategory;Product\r\nFood;Café\r\nFood;Café\r\n;Mug\r\n"))
                .isEqualTo(expected);
    }

    @Test
    void shopifysExportGivesEachTitleAndVariantItsTypeOrElseItsCategory() throws IOException {
        String rows = """
                tee,Tee,"<p>Soft,
                white</p>",Apparel > Shirts,Tops,S,Red
                Tee,,,,,M,Red
                tee,,,,,,
                mug,Mug,,Home > Kitchen > Mugs,,Default Title,
                pen,Pen,,Uncategorized,,Default Title,
                """;
        Map<String, String> expected =
                Map.of("Tee", "Tops", "Tee - S / Red", "Tops", "Tee - M / Red", "Tops", "Mug", "Mugs");

        assertThat(read("Handle,Title,Body (HTML),Product Category,Type,Option1 Value,Option2 Value\n" + rows))
                .isEqualTo(expected);
        assertThat(read("URL handle,Title,Description,Product category,Type,Option1 value,Option2 value\n" + rows))
                .isEqualTo(expected);
    }

    @Test
    void wooCommercesVariationsTakeTheirParentsFirstCategory() throws IOException {
        assertThat(read("""
                ID,Type,SKU,Name,Categories,Parent
                2,variation,,Hoodie - Red,,id:1
                1.0,variable,hoodie,Hoodie,"Clothing > Hoodies, Sale",
                3,variation,,Hoodie - Blue,,hoodie
                4,simple,,'+1 Salt &amp; Pepper,"Pots\\, pans &amp; more, Sale",
                5,simple,,Pen,Uncategorized,
                """))
                .isEqualTo(Map.of(
                        "Hoodie",
                        "Hoodies",
                        "Hoodie - Red",
                        "Hoodies",
                        "Hoodie - Blue",
                        "Hoodies",
                        "+1 Salt & Pepper",
                        "Pots, pans & more"));
    }

    @Test
    void whatIsUnclearIsRefusedWithItsCause() {
        assertRefused("product,category\nTea,Food\nTea,Drink\n", "Line 3: product: \"Tea\" is already in \"Food\"");
        assertRefused("product,category\n,Food\n", "Line 2: product: is required");
        assertRefused("product,price\nTea,3\n", "no column or field \"category\"");
        assertRefused(
                "[{\"product\":\"Tea\",\"category\":\"" + "x".repeat(501) + "\"}]", "category: must be at most 500");
        assertRefused("[{\"product\":\"Tea\",\"category\":\"Food\"},7]", "Line 2");
    }

    @Test
    void aBodyThatIsEmptyOrCutShortDoesNotEmptyTheCatalogue() {
        for (String body : new String[] {
            "", "{}", "product,category\n", "[{}]", "[{\"product\":\"Tea\",\"category\":\"Food\"},{\"prod"
        }) {
            assertThatThrownBy(() -> read(body), body).isInstanceOf(FileProblem.class);
        }
    }

    private void assertRefused(String content, String cause) {
        assertThatThrownBy(() -> read(content)).isInstanceOf(FileProblem.class).hasMessageContaining(cause);
    }

    private Map<String, String> read(String content) throws IOException {
        return ProductFile.read(new InputFile(Files.writeString(folder.resolve("products"), content), UTF_8));
    }
}
