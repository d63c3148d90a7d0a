# Required. Built as docs/command.md says, on a base with a JRE, git, and tofu or terraform.
image: ""
# By name. They must exist in this namespace, and in each of `namespaces`.
imagePullSecrets: []

# Required with Jobs: the namespaces whose objects are run. They must exist, and the release's own cannot be one.
namespaces: []
# Handles only the objects with these labels, as in shard=a.
selector: ""
# The kinds to handle.
families: [tf-controller, terraform-operator]
# Refuses to delete a watched namespace while it holds Terraform objects. Takes effect from Kubernetes 1.30.
guardNamespaces: true

jobs:
  # With false, Terraform runs in the controller's pod and with its rights, for the release's own namespace only.
  enabled: true
  # The image of a Job whose object names none; `image` by default. It must be of the same release.
  image: ""
  # Jobs at once, over all namespaces.
  max: 10
  # A pod template under each object's own. Its container named terraform gives env, resources and securityContext.
  template: {}
  # The account tf-runner in each namespace, for objects that name no other.
  account:
    create: true
    annotations: {}
  # Further accounts that objects name, by namespace, to give the same Role: {payments: [deployer]}
  otherAccounts: {}
  # Lets Jobs keep state in Secrets, as tf-controller does by default. A module can then read its namespace's Secrets.
  stateInSecrets: true

crossNamespace:
  # Lets an object refer to a Flux source in one of `sourceNamespaces`, and to a source or a dependency in another of
  # `namespaces`. A Secret there must also name the object's namespace in its annotation waybill.dev/shared-with.
  allow: false
  sourceNamespaces: []

flux:
  namespace: flux-system
  # Admits the controller to Flux's artifacts. auto leaves it out where Helm sees that Flux has no policy to open.
  networkPolicy: auto

crds:
  # Those that the cluster lacks. One that another tool installed is left alone, and none is ever uninstalled.
  install: true
  # A stand-in for Flux's GitRepository, only for a cluster that will not get Flux.
  gitRepository: false

controller:
  accountAnnotations: {}
  podAnnotations: {}
  # More options for `waybill operator`, and more variables.
  args: []
  env: []
  # By default 100m and 512Mi with Jobs, and otherwise 500m and 2Gi.
  resources: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Holds the source of each object that is to be destroyed on deletion. Without Jobs it also holds where each state
  # was last seen, and any state that Terraform failed to write. It outlives the release.
  storage:
    size: 10Gi
    className: ""
