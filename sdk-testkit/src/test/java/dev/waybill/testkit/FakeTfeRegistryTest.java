package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FakeTfeRegistryTest {
    private static final String MODULES = "/organizations/acme/registry-modules";
    private static final String MODULE = MODULES + "/private/acme/bucket/aws";

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    private final TfeWire wire = new TfeWire(fake);
    private final String module =
            wire.post(MODULES, attributes("'name':'bucket','provider':'aws'")).id();

    @Test
    void onlyAVersionThatUnpackedIsOffered() {
        upload("1.0.0", Archive.of(FileSet.builder().add("main.tf", "").build()).bytes());
        upload("1.1.0", "not an archive".getBytes(UTF_8));
        wire.post(MODULE + "/versions", attributes("'version':'1.2.0'")).id();
        String protocol = fake.address()
                + Json.parse(TfeWire.fetch(fake.address() + "/.well-known/terraform.json")
                                .text())
                        .asMap()
                        .get("modules.v1")
                        .asString()
                + "acme/bucket/aws";

        assertThat(wire.get(MODULE + "/").attribute("version-statuses").asList())
                .map(version -> version.get("status").asString())
                .containsExactly("pending", "reg_ingress_failed", "ok");
        assertThat(wire.get(protocol + "/versions")
                        .json()
                        .get("modules[0].versions")
                        .toJson())
                .isEqualTo("[{\"version\":\"1.0.0\"}]");
        assertThat(TfeWire.fetch(wire.get(protocol + "/1.0.0/download").header("X-Terraform-Get"))
                        .status())
                .isEqualTo(200);
        wire.get(protocol + "/1.1.0/download").isRefused(404, "not found");
        TfeWire.fetch(protocol + "/versions").isRefused(401, "unauthorized");
    }

    @Test
    void namesAndVersionsAreCheckedAndTakenOnce() {
        wire.post(MODULE + "/versions", attributes("'version':'1.0.0'")).id();

        wire.post(MODULE + "/versions", attributes("'version':'v1.0.0'"))
                .isRefused(422, "Version has already been taken");
        wire.post(MODULE + "/versions", attributes("'version':'1.0'")).isRefused(422, "Version is invalid");
        wire.post(MODULES, attributes("'name':'bucket','provider':'aws'"))
                .isRefused(422, "Name has already been taken");
        wire.post(MODULES, attributes("'name':'a','provider':'aws','namespace':'other'"))
                .isRefused(422, "Namespace");
        wire.post("/organizations/acme/registry-providers", attributes("'name':'pet'"))
                .id();
        wire.post(
                        "/organizations/acme/registry-providers/private/acme/pet/versions",
                        attributes("'version':'1.0.0','key-id':'0'"))
                .isRefused(422, "GPG keys");
        wire.post(
                        fake.address() + "/api/registry/private/v2/gpg-keys",
                        attributes("'namespace':'acme','ascii-armor':'no key'"))
                .isRefused(422, "OpenPGP");
    }

    @Test
    void aModuleGoesWithItsLastVersion() {
        wire.post(MODULE + "/versions", attributes("'version':'1.0.0'")).id();
        wire.post("/registry-modules/acme/bucket/aws/versions", attributes("'version':'2.0.0'"))
                .id();

        wire.send("DELETE", MODULE + "/1.0.0", "");
        assertThat(wire.get(MODULES).each("id")).containsExactly(module);
        wire.post("/registry-modules/actions/delete/acme/bucket/aws/2.0.0", "");
        assertThat(wire.get(MODULES).each("id")).isEmpty();
    }

    @Test
    void everyMemberReadsAndOnlyManagersPublish() {
        TfeWire member = new TfeWire(fake, fake.teamToken("apps").reveal());
        TfeWire manager =
                new TfeWire(fake, fake.teamToken("platform", "manage-modules").reveal());

        assertThat(member.get(MODULE).id()).isEqualTo(module);
        member.post(MODULE + "/versions", attributes("'version':'1.0.0'")).isRefused(404, "not found");
        assertThat(manager.post(MODULE + "/versions", attributes("'version':'1.0.0'"))
                        .status())
                .isEqualTo(201);
    }

    private void upload(String version, byte[] bytes) {
        TfeWire.upload(
                wire.post(MODULE + "/versions", attributes("'version':'" + version + "'"))
                        .json()
                        .get("data.links.upload")
                        .asString(),
                bytes);
    }
}
