from support.libraries import assert_leads, uses


def test_composers_tables_lead_to_classes_and_functions(project):
    p = project(r"""
    #- .gitignore
    vendor
    #- composer.json
    {}
    #- vendor/composer/autoload_psr4.php
    <?php return array(
        'Web\\' => array($vendorDir . '/acme/web/src'),
    );
    #- vendor/composer/autoload_classmap.php
    <?php return array(
        'Old\\Reply' => $vendorDir . '/acme/old/all.php',
    );
    #- vendor/composer/autoload_files.php
    <?php return array('a1' => $vendorDir . '/acme/web/helpers.php');
    #- vendor/acme/web/helpers.php
    <?php function client(): \Web\Http\Client {}
    #- vendor/acme/web/src/Http/Client.php
    <?php namespace Web\Http;
    class Client { public function get(): \Old\Reply {} }
    #- vendor/acme/old/all.php
    <?php namespace Old;
    class Reply { public function json() {} }
    #- app.php
    <?php
    class Report { public function json() {} }
    «client»client()->«get»get()->«json»json();
    """)
    assert_leads(p, client="helpers.php:client", get="Http/Client.php:Client.get", json="all.php:Reply.json")
    assert uses(p, "Report.json") == {}
    assert p.defined(r"Web\Http\Client::get") == ["vendor/acme/web/src/Http/Client.php:2"]


def test_the_bundle_gives_the_locked_gems(project, home):
    for version in ("1.0.0", "2.0.0"):
        lib = f".gem/ruby/3.3.0/gems/tinyjobs-{version}/lib"
        home.write(f"{lib}/tiny_jobs.rb", "module TinyJobs\n  def self.configure; end\nend")
        home.write(f"{lib}/tiny_jobs/base.rb", "module TinyJobs\n  class Base\n    include Retrying\n  end\nend")
        home.write(f"{lib}/tiny_jobs/retrying.rb", "module TinyJobs\n  module Retrying\n    def again; end\n  end\nend")
    p = project("""
    #- Gemfile.lock
    GEM
      specs:
        tinyjobs (1.0.0)\t
    #- job.rb
    class Job < TinyJobs::Base; end
    Job.new.«again»again
    TinyJobs.«configure»configure
    """)
    assert_leads(p, again="1.0.0/lib/tiny_jobs/retrying.rb:TinyJobs.Retrying.again", configure="TinyJobs.configure")
