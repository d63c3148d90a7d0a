package dev.waybill.examples.promises;

import dev.waybill.cli.internal.promise.PromiseCommand;
import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.promise.Promise;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A Promise has no field for a secret, and its project takes none from the module's folder. */
final class PromiseScene implements Scene {
    record Careless(Secret password) {}

    @Override
    public void play(Stage stage) {
        stage.fails("Secret", () -> Promise.builder("database").api("example.com", "Database", Careless.class));

        Path module = stage.vault();
        FileSet.builder()
                .add("main.tf", "variable \"password\" {\n  sensitive = true\n}\n")
                .add(
                        "prod.auto.tfvars",
                        "password = \"%s\""
                                .formatted(stage.plant("a variable file").reveal()))
                .add("terraform.tfstate.backup", stage.plant("a state").reveal())
                .build()
                .writeTo(module);
        generate(stage, "copied", "--module=" + module);

        Path withDefault = stage.vault();
        FileSet.builder()
                .add(
                        "main.tf",
                        "variable \"password\" {\n  sensitive = true\n  default = \"%s\"\n}\n"
                                .formatted(stage.plant("a sensitive variable's default")
                                        .reveal()))
                .build()
                .writeTo(withDefault);
        generate(stage, "called", "--module=" + withDefault, "--module-source=../modules/database");
    }

    private static void generate(Stage stage, String project, String... options) {
        String[] arguments = Stream.concat(
                        Stream.of(
                                "new",
                                stage.stored().resolve(project).toString(),
                                "--group=example.com",
                                "--kind=Database"),
                        Stream.of(options))
                .toArray(String[]::new);
        CommandScene.run(stage, 0, new PromiseCommand(), arguments);
    }
}
