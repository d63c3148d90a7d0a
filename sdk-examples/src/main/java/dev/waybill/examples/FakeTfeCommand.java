package dev.waybill.examples;

import dev.waybill.testkit.FakeTfe;

/** Starts the test kit's fake HCP Terraform. */
public final class FakeTfeCommand {
    private FakeTfeCommand() {}

    public static void main(String[] args) {
        FakeTfe.main(args);
    }
}
