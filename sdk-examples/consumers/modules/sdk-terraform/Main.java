package example;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.TerraformConfiguration;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import java.nio.file.Path;

public final class Main {
    public static void main(String[] args) {
        String root =
                TerraformConfiguration.builder().output("host", "db").build().toJson();
        try (CliEngine engine = CliEngine.builder(Path.of("engine")).build()) {
            UnitResult result = engine.unit(
                            "database",
                            Source.of(
                                    FileSet.builder().add("main.tf.json", root).build()))
                    .backend(Backend.local(Path.of("database.tfstate").toAbsolutePath()))
                    .build()
                    .run(UnitRequest.apply(Approval.automatic()));

            assert result.outputs().get("host").text().equals("db");
        }
    }
}
