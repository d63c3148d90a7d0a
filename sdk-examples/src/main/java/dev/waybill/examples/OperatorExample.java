package dev.waybill.examples;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.operator.OperatorCommand;
import dev.waybill.testkit.FakeTfe;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code waybill operator}, with a fake server to fall back on. */
@Command(
        name = "sdk-examples/run operator",
        footer = "Without --tfe, the server is an embedded fake that starts empty.")
public final class OperatorExample extends OperatorCommand {
    @Option(
            names = "--organization",
            paramLabel = "NAME",
            description = "The embedded fake's organization; acme by default.")
    String organization = "acme";

    private @Nullable FakeTfe fake;

    OperatorExample(Map<String, String> environment) {
        super(environment);
    }

    public static void main(String[] args) {
        System.exit(Commands.of(new OperatorExample(System.getenv())).execute(args));
    }

    @Override
    public Integer call() {
        try {
            return super.call();
        } finally {
            if (fake != null) {
                fake.close();
            }
        }
    }

    @Override
    protected URI defaultServer() {
        fake = FakeTfe.builder().organization(organization).start();
        say("An embedded fake server is at %s, with the organization %s and the token %s. Use --tfe for a real one."
                .formatted(fake.address(), organization, fake.token().reveal()));
        return fake.address();
    }
}
